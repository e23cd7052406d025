// Safari can hand a service worker an empty body for a form with a file. So the shell reads the
// form itself, and the frame sends only a ticket, for which the shell puts the body back.
import { notice } from "./screen.js";

let upload;

const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

async function encoded(entries, boundary) {
  const parts = await Promise.all(
    entries.map(async ([name, value]) => {
      const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
      if (typeof value === "string") return [head, "\r\n\r\n", value, "\r\n"];
      return [head, `; filename=${quoted(value.name)}\r\n\r\n`, await value.arrayBuffer(), "\r\n"];
    }),
  );
  return new Uint8Array(await new Blob([...parts.flat(), `--${boundary}--\r\n`]).arrayBuffer());
}

async function send(form, submitter) {
  const id = crypto.randomUUID();
  const body = await encoded([...new FormData(form, submitter)], id);
  upload = { ticket: `upload=${id}`, type: `multipart/form-data; boundary=${id}`, body };
  const page = form.ownerDocument;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? page.URL;
  const plain = Object.assign(page.createElement("form"), { method: "post", action, hidden: true });
  plain.append(Object.assign(page.createElement("input"), { name: "upload", value: id }));
  page.body.append(plain);
  plain.submit();
}

export function carryUploads(frame) {
  frame.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.enctype !== "multipart/form-data") return;
    event.preventDefault();
    send(event.target, event.submitter).catch(() => notice("unread"));
  });
}

export function withItsUpload(asked) {
  if (!upload || new TextDecoder().decode(asked.body) !== upload.ticket) return asked;
  const { type, body } = upload;
  upload = null;
  return { ...asked, body, headers: { ...asked.headers, "content-type": type } };
}
