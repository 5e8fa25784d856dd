// A tester pack's entries as the text that goes back. designlab/formats/replies.py reads it.
"use strict";

const packReply = (() => {
  const PIECE_BYTES = 36;
  const SEAT_ROWS = 10;
  const NOT_ANSWERS = new Set(["play", "seat", "name", "first_time"]);

  function seatsIn(fields, most) {
    const seat = (n) => [fields[`name_${n}`] ?? "", fields[`score_${n}`] ?? "", Boolean(fields[`won_${n}`])];
    const seats = Array.from({ length: SEAT_ROWS }, (_, place) => seat(place + 1));
    const filled = seats.findLastIndex((each) => each.some(Boolean)) + 1;
    const count = Math.min(Math.max(Math.floor(Number(fields.players)) || 0, filled), most);
    return Array.from({ length: count }, (_, place) => seats[place] ?? [""]);
  }

  function answersIn(fields) {
    const answers = {};
    for (const [name, value] of Object.entries(fields)) {
      if (NOT_ANSWERS.has(name) || !value.trim()) continue;
      const [, part, key] = name.match(/^(pick_|about_)?(.*)$/);
      answers[key] ??= ["", "", ""];
      answers[key][[undefined, "pick_", "about_"].indexOf(part)] = value;
    }
    return answers;
  }

  function playOf({ id, at, fields }, about) {
    const picks = Object.entries(about.options).filter(([field]) => fields[field]);
    const { date, minutes, together, winners, notes } = fields;
    return {
      id, at, date, minutes, together, winners, notes,
      seats: seatsIn(fields, about.mostSeats),
      in_order: fields.seat_order_known && true,
      abandoned: fields.abandoned && true,
      options: Object.fromEntries(picks.map(([field, name]) => [name, fields[field]])),
    };
  }

  function responseOf({ id, at, date, form, fields }) {
    return {
      id, at, date, form,
      play: fields.play,
      seat: fields.seat && Number(fields.seat),
      name: fields.name,
      first_time: fields.first_time && fields.first_time === "yes",
      answers: answersIn(fields),
    };
  }

  function crc32(bytes) {
    let crc = ~0;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
  }

  function piecesOf(reply) {
    const utf8 = (text) => new TextEncoder().encode(text);
    // Half an emoji would be written as an escape that is not valid JSON text.
    const whole = (_, value) => (typeof value === "string" ? new TextDecoder().decode(utf8(value)) : value);
    const bytes = utf8(JSON.stringify(reply, whole));
    const sum = crc32(bytes).toString(16).padStart(8, "0");
    const header = `DesignlabReply:1:${sum}:${String(bytes.length).padStart(9, "0")}:`;
    const payload = header + Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    const pieces = [];
    for (let start = 0; start < payload.length; start += PIECE_BYTES) {
      pieces.push(`=${btoa(payload.slice(start, start + PIECE_BYTES).padEnd(PIECE_BYTES))}`);
    }
    return pieces;
  }

  function textOf(about, plays, responses) {
    const { game, version, title, label } = about;
    const asked = responses.flatMap((each) => Object.keys(answersIn(each.fields)).map((key) => each.questions[key]));
    const reply = {
      game, version, title, label,
      plays: plays.map((each) => playOf(each, about)),
      responses: responses.map(responseOf),
      questions: [...new Set(asked.filter(Boolean))],
    };
    const first = `Designlab reply for ${title} ${label}. Import all of it, down to the last line.`;
    return [first, ...piecesOf(reply), "End of the Designlab reply."].join("\n");
  }

  return { seatsIn, answersIn, textOf };
})();
