// Saves the rules as they are typed, and keeps their preview up to date. It builds on autosave.js.
"use strict";

const editor = document.getElementById("rules-editor");
const rulesBox = editor.elements.rules;

autosave(rulesBox, {
  backupKey: `unsaved-rules-${editor.dataset.draft}`,
  onSaved(answer) {
    editor.action = answer.edit_rules;
    editor.dataset.done = answer.version_rules;
    if (answer.notice) history.replaceState(null, "", answer.edit_rules);
    if (!answer.clashes) document.getElementById("preview").innerHTML = answer.preview;
  },
});
