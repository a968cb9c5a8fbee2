// The app: opens clips, and keeps the page in step with the program that measures them.

import { copyOnClick, showCommand } from "#page/common/copy.js";
import { byId, html, pageData, show, typedById } from "#page/common/dom.js";
import { Editor } from "#page/app/editor.js";
import { get, post, sentence } from "#page/app/server.js";

/** @import { Answer, Choices, News, Status } from "#page/app/types.js" */

/** @type {Editor | null} */
let editor = null;
let clip = 0;
let answerNumber = 0;
/** @type {AbortController | null} of the file that is on its way */
let upload = null;
/** @type {Promise<unknown>} choices go one after another, so that the last one counts */
let sending = Promise.resolve();

/** @param {Promise<unknown>} request */
function showOutcome(request) {
  return request.then(
    () => show("refusal"),
    (error) => show("refusal", error.name === "AbortError" ? "" : sentence(error.message)),
  );
}

/** @param {Choices} choices */
function send(choices) {
  sending = sending.then(() => showOutcome(post(`choices?clip=${clip}`, JSON.stringify(choices))));
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file || upload) return;
  upload = new AbortController();
  show("upload-text", `Reading ${file.name}`);
  byId("upload").hidden = false;
  await showOutcome(post(`clip?name=${encodeURIComponent(file.name)}`, file, upload.signal));
  byId("upload").hidden = true;
  upload = null;
}

function listenForClips() {
  const chooser = typedById("file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    openFile(chooser.files?.[0]);
    chooser.value = "";
  });
  for (const id of ["choose", "choose-another"])
    byId(id).addEventListener("click", () => chooser.click());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
  byId("cancel-upload").addEventListener("click", () => upload?.abort());
  const samples = /** @type {string[]} */ (pageData()).map((name) => {
    const button = html("button", {}, name);
    button.addEventListener("click", () => showOutcome(post(`sample?name=${name}`)));
    return button;
  });
  show("samples", ...(samples.length > 0 ? ["Or try a sample:", ...samples] : []));
}

/**
 * @param {Status} status
 * @param {boolean} compares
 */
function showStatus({ busy, saved, answer, problem, stage, done, total, ...status }, compares) {
  const bar = typedById("progress", HTMLProgressElement);
  if (total > 0) bar.value = done / total;
  else bar.removeAttribute("value");
  byId("busy").hidden = !busy;
  byId("results").classList.toggle("stale", busy);
  byId("stopped").hidden = busy || answer > 0;
  show("stage", status.so_far ? `So far ${status.so_far}` : stage);
  show("problem", busy ? "" : sentence(problem));
  show("saved", saved ? `Saved in ${status.folder}` : "");
  byId("saving").classList.toggle("unseen", !status.saving);
  showCommand("command", status.command.split(/ (?=--[a-z]|-o )/));
  byId("comparison").hidden = !compares;
  for (const link of byId("exports").querySelectorAll("a")) {
    const address = new URL(link.dataset.address ?? "", location.href);
    address.searchParams.set("clip", `${clip}`);
    if (saved) link.href = address.href;
    else link.removeAttribute("href");
  }
}

/** @param {News} news */
async function showNews({ status, compares, clip: newClip }) {
  // A page is for one clip.
  if (editor && newClip !== clip) return location.reload();
  byId("start").hidden = !!status;
  for (const id of ["work", "exports", "choose-another"]) byId(id).hidden = !status;
  if (!status) return;
  if (!editor) {
    clip = newClip;
    document.title = `${status.name} – jumpscope`;
    show("file-name", status.name);
    const choices = /** @type {Choices} */ (await get(`choices?clip=${clip}`));
    editor = new Editor(clip, status, choices, send);
  }
  if (status.answer !== answerNumber) {
    editor.showAnswer(/** @type {Answer | null} */ (await get(`answer?clip=${clip}`)));
    answerNumber = status.answer;
  }
  editor.busy = status.busy;
  showStatus(status, compares);
}

// Asking also tells the program that a page is still open.
async function followNews() {
  for (let number = -1; ;) {
    const news = /** @type {News | null} */ (await get(`news?after=${number}`).catch(() => null));
    if (!news) break;
    number = news.number;
    await showNews(news).catch((error) => show("refusal", sentence(error.message)));
  }
  byId("work").inert = byId("start").inert = true;
  show("refusal", "jumpscope has stopped. Start it again and open the same clip to go on.");
}

listenForClips();
copyOnClick("copy-command", "command");
byId("cancel").addEventListener("click", () => showOutcome(post(`cancel?clip=${clip}`)));
byId("resume").addEventListener("click", () => editor && send(editor.history.settled));
followNews();
