// The rules editor's buttons, pasting and preview. It builds on rules-autosave.js.
"use strict";

{
  const TABLE = "| Players | Cards |\n| --- | --- |\n| 2 | 7 |\n| 3 | 6 |";
  const STRUCTURE = /<(h[1-6]|li|table|b|strong|i|em)[\s>]|mso-list|font-weight:\s*(bold|700)/i;
  const pictureFile = document.getElementById("picture-file");
  const preview = document.getElementById("preview");
  const toggle = document.getElementById("preview-toggle");

  function showPreview(shown) {
    editor.classList.toggle("previewing", shown);
    toggle.setAttribute("aria-pressed", shown);
  }

  function type(text, start = rulesBox.selectionStart, end = rulesBox.selectionEnd) {
    showPreview(false);
    rulesBox.focus();
    rulesBox.setSelectionRange(start, end);
    // Only this way keeps Undo working, but it is slow for many lines.
    if (text.length > 10000 || !document.execCommand("insertText", false, text)) {
      rulesBox.setRangeText(text, start, end, "end");
      rulesBox.dispatchEvent(new Event("input"));
    }
  }

  /** Types with an empty line on each side, which tables and pictures need. */
  function typeBlock(text, start = rulesBox.selectionEnd, end = start) {
    const gap = (near) => "\n\n".slice(near.length);
    const before = start ? gap(rulesBox.value.slice(0, start).match(/\n{0,2}$/)[0]) : "";
    type(before + text + gap(rulesBox.value.slice(end).match(/^\n{0,2}/)[0]), start, end);
  }

  /** Gives the selected lines a mark, or takes it off if they all have it. */
  function markLines(pattern, mark) {
    const { value, selectionStart, selectionEnd } = rulesBox;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const last = selectionEnd > selectionStart ? selectionEnd - 1 : selectionEnd;
    const end = `${value}\n`.indexOf("\n", last);
    const lines = value.slice(start, end).split("\n");
    const filled = lines.filter((line) => line || lines.length === 1);
    const remove = filled.every((line) => pattern.test(line));
    let count = 0;
    const marked = lines.map((line) => {
      if (!filled.includes(line)) return line;
      return (remove ? "" : mark(++count)) + line.replace(/^(#+|[-*]|\d+\.) /, "");
    });
    type(marked.join("\n"), start, end);
  }

  function embolden() {
    const { value, selectionStart, selectionEnd } = rulesBox;
    const [, before, words, after] = value.slice(selectionStart, selectionEnd).match(/^(\s*)(.*?)(\s*)$/s);
    type(`${before}**${words}**${after}`);
    if (!words) rulesBox.setSelectionRange(selectionStart + 2, selectionStart + 2);
  }

  const TOOLS = {
    heading: () => markLines(/^#+ /, () => (/^## /m.test(rulesBox.value) ? "## " : "# ")),
    bold: embolden,
    list: () => markLines(/^[-*] /, () => "- "),
    steps: () => markLines(/^\d+\. /, (number) => `${number}. `),
    table: () => typeBlock(TABLE),
    picture: () => pictureFile.click(),
  };

  async function addPicture(file) {
    showToast("Adding the picture…");
    try {
      const { key } = await postFromEditor(editor.dataset.picture, { picture: file });
      typeBlock(`![${file.name.replace(/\.\w+$/, "").replace(/[[\]\\_*`]/g, " ")}](${key})`);
      showToast("Picture added. The words in square brackets describe it.");
    } catch (error) {
      showToast(error.message);
    }
  }

  /** The plain text is already in the box, so nothing is lost if this fails or comes late. */
  async function restructure(html, plain, start) {
    try {
      const { markdown, notices } = await postFromEditor(editor.dataset.paste, { html });
      const end = start + plain.length;
      if (rulesBox.value.slice(start, end) !== plain || rulesBox.selectionStart !== end) return;
      const text = markdown.trimEnd();
      if (text.includes("\n") || text.startsWith("#")) typeBlock(text, start, end);
      else type(plain.match(/^ */)[0] + text + plain.match(/ *$/)[0], start, end);
      if (notices.length) showToast(notices.join(" "));
    } catch (error) {
      showToast(`Pasted as plain text. ${error.message}`);
    }
  }

  editor.addEventListener("click", ({ target }) => {
    TOOLS[target.closest("[data-tool]")?.dataset.tool]?.();
    const value = target.closest("[data-parameter]");
    if (value) {
      value.closest("details").open = false;
      type(`{{${value.dataset.parameter}}}`);
    }
  });

  pictureFile.addEventListener("change", async () => {
    if (pictureFile.files.length) await addPicture(pictureFile.files[0]);
    pictureFile.value = "";
  });

  rulesBox.addEventListener("paste", (event) => {
    const html = event.clipboardData.getData("text/html");
    const plain = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
    const [file] = event.clipboardData.files;
    // Code editors put coloured Markdown on the clipboard, which is best taken as it is.
    if (plain && STRUCTURE.test(html) && !/^#{1,6} \S/m.test(plain)) {
      event.preventDefault();
      const start = rulesBox.selectionStart;
      type(plain);
      restructure(html, plain, start);
    } else if (file && !plain) {
      event.preventDefault();
      addPicture(file);
    }
  });

  rulesBox.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    addPicture(file);
  });

  rulesBox.addEventListener("scroll", () => {
    const share = rulesBox.scrollTop / (rulesBox.scrollHeight - rulesBox.clientHeight);
    preview.scrollTop = share * (preview.scrollHeight - preview.clientHeight);
  });

  toggle.addEventListener("click", () => showPreview(!editor.classList.contains("previewing")));
}
