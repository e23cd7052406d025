// Follows a tree and reads a table, both made in Python. No rule of bridge is written here.
"use strict";
(() => {
  const get = (id) => document.getElementById(id);
  const { tree, scores } = JSON.parse(get("data").textContent);
  const made = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);
  let path = [tree];

  function show() {
    const node = path.at(-1);
    const choices = node.choices ?? [];
    get("question").textContent = node.question ?? get("question").dataset.end;
    get("choices").classList.toggle("numbers", /^\d/.test(choices[0]?.[0]));
    get("choices").replaceChildren(
      ...choices.map(([value, label, next]) =>
        made("button", label, { value, className: value === "?" ? "unsure" : "", onclick: () => go([...path, next]) }),
      ),
    );
    get("moves").hidden = path.length === 1;
    get("end").hidden = !node.words;
    if (!node.words) return;
    get("words").replaceChildren(...node.words.map((text) => made("p", text)));
    get("notes").replaceChildren(...node.notes.map((text) => made("li", text)));
    score();
  }

  function score() {
    const node = path.at(-1);
    const { contract, declarer, vulnerable, tricks } = Object.fromEntries(new FormData(get("score")));
    const result = get("result");
    result.hidden = node.gain === null || !(contract && declarer && vulnerable && tricks);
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
      (contract || declarer) && `contract ${contract || "?"} ${declarer || "?"}`,
      vulnerable && `vulnerable ${vulnerable}`,
      tricks && `result ${tricks}`,
      node.record,
    ];
    get("record").value = lines.filter(Boolean).join("\n") + "\n";
    get("download").href = "data:text/plain;charset=utf-8," + encodeURIComponent(get("record").value);
  }

  function go(to) {
    path = to;
    show();
    get("question").focus();
  }

  get("score").onchange = score;
  get("back").onclick = () => go(path.slice(0, -1));
  get("again").onclick = () => {
    get("score").reset();
    go([tree]);
  };
  get("keep").hidden = !location.protocol.startsWith("http");
  show();
})();
