// Files leave the phone by its share sheet, or as a download.
import { dropNotice, get, notice, word } from "./screen.js";

export function fileOf({ headers, body }) {
  const name = /^attachment; filename="(.+)"/.exec(headers["content-disposition"])?.[1];
  return name && new File([body], name, { type: headers["content-type"].split(";")[0] });
}

// Chromium, which alone has userAgentData, shares only kinds of file on a list of its own.
// Renonce knows a file by its content, whatever its name.
function shareable(file) {
  const unlisted = navigator.userAgentData && /\.(renonce|pbn|lin)$/.test(file.name);
  return { files: [unlisted ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file] };
}

const DOUBLE_TAP = 400; // This is the most milliseconds between its two taps.
let waking;

// Not at once, or a double tap would answer the question that lies under the sheet.
export const closeSheet = () => setTimeout(() => get("sheet").close(), DOUBLE_TAP);

// The second tap must not send again, nor confirm a parcel on a sheet that opens under the finger.
function ignoreASecondTap() {
  get("sheet").classList.add("resting");
  clearTimeout(waking);
  waking = setTimeout(() => get("sheet").classList.remove("resting"), DOUBLE_TAP);
}
get("sheet").addEventListener("click", ignoreASecondTap);

function list(id, titles) {
  get(id).replaceChildren(...titles.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

export function offer(file, { heading = file.name, titles = [], remark = "", key = "", onSent } = {}) {
  const sent = () => {
    closeSheet();
    onSent?.();
  };
  get("heading").textContent = heading;
  list("titles", titles);
  get("sent").hidden = true;
  get("remark").textContent = remark;
  get("key").textContent = key;
  get("more").hidden = !key;
  URL.revokeObjectURL(get("download").href);
  Object.assign(get("download"), { href: URL.createObjectURL(file), download: file.name, onclick: sent });
  get("share").hidden = !navigator.canShare?.(shareable(file));
  get("download").classList.toggle("primary", get("share").hidden);
  get("share").onclick = () =>
    navigator.share(shareable(file)).then(sent, (error) => {
      if (error.name !== "AbortError") get("remark").textContent = word("not-shared");
    });
  ignoreASecondTap();
  if (!get("sheet").open) get("sheet").showModal();
}

export async function handOver(ask) {
  const listing = await ask({ address: "/outbox" });
  const parcel = await ask({ address: "/outbox/parcel" });
  if (listing.status !== 200 || parcel.status !== 200) return false;
  const { titles, unconfirmed, sent } = JSON.parse(new TextDecoder().decode(listing.body));
  const file = fileOf(parcel);
  const tell = (what, told) => ask({ method: "POST", address: `/outbox/${what}?${new URLSearchParams(told)}` });
  dropNotice("confirm-later");
  offer(file, {
    heading: word(titles.length ? "waiting" : "hand-over"),
    titles,
    remark: titles.length || sent ? "" : word("everything"),
    key: parcel.headers["renonce-key"],
    // No browser tells whether a download was saved, or whether a shared file reached anyone.
    async onSent() {
      const answer = await tell("sent", { name: file.name, cursor: parcel.headers["renonce-cursor"] });
      if (answer.unconfirmed) notice("confirm-later");
    },
  });
  get("sent").hidden = !sent;
  get("sent-name").textContent = sent?.name;
  list("sent-titles", unconfirmed);
  get("arrived").onclick = () => (closeSheet(), tell("arrived", { cursor: sent.cursor }));
  return true;
}
