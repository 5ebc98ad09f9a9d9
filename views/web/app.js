// The server draws every page. This sends files, saves forms as they are filled in, and keeps pages fresh.
const find = (id, page = document) => page.getElementById(id);
const form = find("job");

/** Make a request. Returns the reply, or nothing after showing why it failed. */
async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => null);
  find("offline").hidden = Boolean(reply);
  if (reply?.ok) return reply;
  if (reply) find("refused").textContent = await reply.text();
}

/** Copy the parts that change from a fresh copy of this page, or move on if the worksheet has. */
async function refresh(reply) {
  if (!reply) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (find("job", fresh)?.dataset.view !== form?.dataset.view) return location.replace(location.pathname);
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = find(part.id, fresh);
    if (next && next.innerHTML !== part.innerHTML) part.replaceChildren(...next.childNodes);
  }
}

async function watch() {
  await refresh(await ask(location.pathname));
  setTimeout(watch, form ? 1500 : 5000);
}
if (find("progress") || find("earlier")) setTimeout(watch, 1000);

const fields = () => new URLSearchParams(new FormData(form));
let edits = 0, saved = 0, saving = false;

/** One request at a time, so that an older state never lands on a newer one. */
async function save() {
  if (saving || saved === edits) return;
  saving = true;
  const sent = edits;
  const reply = await ask(location.pathname, { method: "POST", body: fields() });
  if (reply) find("refused").textContent = "";
  if (reply || find("offline").hidden) saved = sent;
  await refresh(reply);
  setTimeout(() => ((saving = false), save()), reply ? 300 : 2000);
}
form?.addEventListener("input", () => (edits++, save()));
form?.addEventListener("submit", () => (saved = edits));
addEventListener("pagehide", () => saved !== edits && navigator.sendBeacon(location.pathname, fields()));

const picker = find("file");

async function upload(files) {
  if (!files.length || picker.disabled) return;
  const [file] = files, says = find("drop-says"), before = says.textContent;
  find("refused").textContent =
    files.length > 1 ? "Drop one worksheet at a time."
    : file.size > picker.dataset.limit ? `${file.name} is too large. Split it, or make its pictures smaller.`
    : "";
  if (find("refused").textContent) return;
  picker.disabled = true;
  says.textContent = `Reading ${file.name}…`;
  const reply = await ask(`/upload?name=${encodeURIComponent(file.name)}`, { method: "PUT", body: file });
  if (reply) location.assign(reply.headers.get("Location"));
  Object.assign(picker, { disabled: false, value: "" });
  says.textContent = before;
}

if (picker) {
  picker.addEventListener("change", () => upload(picker.files));
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      event.preventDefault();
      picker.parentElement.classList.toggle("over", name === "dragover");
      if (name === "drop") upload(event.dataTransfer.files);
    });
  }
}
