// Follows steps and reads a table, both made in Python. No rule of bridge is written here.
"use strict";
(() => {
  const get = (id) => document.getElementById(id);
  const scores = JSON.parse(get("scores").textContent);
  const made = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);
  const shelf = `renonce ${get("score").dataset.label}`;
  const asFile = (text) => "data:text/plain;charset=utf-8," + encodeURIComponent(text);
  const kept = stored() ?? { call: newCall(), earlier: [] };
  kept.calls ??= {}; // The answers behind each earlier record, so that it can be resumed.
  const steps = {}; // By the answers that lead to each.
  const screens = []; // What steps show, which many of them share.
  const texts = []; // A step gives each of its sentences as an index into this.
  const cited = {}; // By that index, the markup of each sentence that cites a clause.
  const taken = new Set();
  let node; // The step shown, unless it has yet to come.
  let before; // The lines of the record from before the answers joined another path.

  // Its time and its mark tell two calls apart, though every answer be the same.
  function newCall() {
    const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
    const mark = crypto.getRandomValues(new Uint16Array(1))[0];
    return { date: local.slice(0, 10), name: `${local.slice(11, 16)} (${mark})`, answers: [], fields: {} };
  }

  // A browser may refuse storage to a saved file. The page then still rules, and forgets.
  function stored() {
    try {
      return JSON.parse(localStorage.getItem(shelf));
    } catch {
      return null;
    }
  }

  function listEarlier() {
    get("earlier").hidden = !kept.earlier.length;
    get("records").value = kept.earlier.join("\n");
    const resumable = kept.earlier.filter((record) => kept.calls[record]);
    get("resumable").replaceChildren(
      ...resumable.map((record) => made("button", nameOf(kept.calls[record]), { onclick: () => resume(record) })),
    );
    get("download-all").href = asFile(get("records").value);
  }

  // Only the director's own acts are stored. A tab that wrote as it caught up would undo another's.
  function store() {
    try {
      localStorage.setItem(shelf, JSON.stringify(kept));
    } catch {}
  }

  function nameOf({ name, fields }) {
    const { resume, board, table } = get("resumable").dataset;
    const place = [fields.table && `${table} ${fields.table}`, fields.board && `${board} ${fields.board}`];
    return [resume, name.slice(0, 5), ...place].filter(Boolean).join(" · ");
  }

  // The steps follow this script in batches, and the first can be used before the last has come.
  function takeSteps() {
    for (const batch of document.querySelectorAll("[data-steps]")) {
      if (taken.has(batch) || !batch.nextSibling) continue;
      const came = JSON.parse(batch.textContent);
      screens.push(...came.screens);
      for (const [path, [screen, ...record]] of Object.entries(came.steps)) steps[path] = { ...screens[screen], record };
      texts.push(...came.texts);
      Object.assign(cited, came.cited);
      taken.add(batch);
    }
    if (!node) show();
  }

  const sentence = (tag, text) => made(tag, texts[text], cited[text] && { innerHTML: cited[text] });

  function show() {
    let path = [];
    [node, before] = [steps[""], []];
    for (const answer of kept.call.answers) {
      const choice = node?.choices?.find(([value]) => value === answer);
      if (!choice) continue;
      const twin = choice[2];
      if (twin) before.push(...node.record);
      path = twin ? twin.split("/") : [...path, answer];
      node = steps[path.join("/")];
    }
    listEarlier();
    const choices = node?.choices ?? [];
    const { end, waiting } = get("question").dataset;
    get("question").textContent = !node ? waiting : node.words ? end : texts[node.question];
    get("afterwards").textContent = node?.words ? (texts[node.question] ?? "") : "";
    get("choices").classList.toggle("numbers", /^\d/.test(choices[0]?.[0]));
    get("choices").replaceChildren(
      ...choices.map(([value, label]) =>
        made("button", texts[label], { value, className: value === "?" ? "unsure" : "", onclick: answer }),
      ),
    );
    get("moves").hidden = !path.length;
    get("said").hidden = get("end").hidden = !node?.words;
    if (!node?.words) return;
    get("words").replaceChildren(...node.words.map((text) => sentence("p", text)));
    get("notes").replaceChildren(...node.notes.map((text) => sentence("li", text)));
    score();
  }

  // The second half of a double tap would answer the next question, unread.
  function answer({ detail, target }) {
    if (detail < 2) go([...kept.call.answers, target.value]);
  }

  const fields = () => Object.fromEntries(new FormData(get("score")));

  function score() {
    const { board, table, contract, declarer, vulnerable, tricks } = fields();
    const result = get("result");
    result.hidden = node.gain === undefined || !(contract && declarer && vulnerable && tricks);
    if (!result.hidden) {
      const [row, sign] = scores.rows[`${declarer} ${vulnerable}`];
      const total = +tricks + node.gain;
      const points = scores.table[contract][row][total] * sign;
      const possible = node.results[0] <= +tricks && +tricks <= node.results[1];
      result.textContent = possible
        ? result.dataset.result.replace("@tricks", total).replace("@score", points > 0 ? `+${points}` : points)
        : result.dataset.impossible;
    }
    const lines = [
      "notation en",
      `board ${board >= 1 ? Math.floor(board) : "?"}`,
      `date ${kept.call.date}`,
      `session ${get("score").dataset.label}, ${kept.call.name}`,
      table.trim() && `table ${table.trim().replaceAll("#", "\\#")}`,
      (contract || declarer) && `contract ${contract || "?"} ${declarer || "?"}`,
      vulnerable && `vulnerable ${vulnerable}`,
      ...[...before.filter((line) => !node.record.includes(line)), ...node.record].map((line) => texts[line]),
      // A result would establish a revoke that was still open.
      tricks && !node.open && `result ${tricks}`,
    ];
    get("record").value = lines.filter(Boolean).join("\n") + "\n";
    get("download").href = asFile(get("record").value);
  }

  function fillIn() {
    get("score").reset();
    for (const [name, value] of Object.entries(kept.call.fields)) get("score").elements[name].value = value;
  }

  // Another tab has the same calls, and what this one remembers would overwrite them.
  function catchUp() {
    Object.assign(kept, stored());
    fillIn();
    show();
  }

  function go(answers) {
    if (!kept.call.answers.length) kept.call = { ...newCall(), fields: kept.call.fields };
    kept.call.answers = answers;
    store();
    show();
    get("question").focus();
  }

  function putAway(next) {
    const record = node?.words && get("record").value;
    if (record) kept.earlier.push(record);
    if (record) kept.calls[record] = kept.call;
    kept.call = next;
    store();
    fillIn();
    show();
    get("question").focus();
  }

  // A call that has not reached its words has no record yet, so it stays in front.
  function resume(record) {
    if (kept.call.answers.length && !node?.words) return get("question").focus();
    const call = kept.calls[record];
    kept.earlier = kept.earlier.filter((each) => each !== record);
    delete kept.calls[record];
    putAway(call);
  }

  // The board's number sets the vulnerability, which the director may still change.
  get("score").elements.board.oninput = ({ target: { value } }) => {
    const marked = scores.vulnerable[(Math.floor(value) - 1) % scores.vulnerable.length];
    get("score").elements.vulnerable.value = marked ?? "";
  };
  get("score").onsubmit = (event) => event.preventDefault();
  get("score").oninput = () => {
    kept.call.fields = fields();
    store();
    score();
  };
  get("back").onclick = () => go(kept.call.answers.slice(0, -1));
  get("again").onclick = () => putAway(newCall());
  get("clear").onclick = () => {
    if (confirm(get("clear").dataset.sure)) Object.assign(kept, { earlier: [], calls: {} });
    store();
    listEarlier();
  };
  addEventListener("storage", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  fillIn();
  get("keep").hidden = !location.protocol.startsWith("http");
  new MutationObserver(takeSteps).observe(document.body, { childList: true });
  takeSteps();
})();
