const [form, picker, chosen, scoreButton, exampleButton, deep, status, problem, save, report, key] = [
  "request",
  "files",
  "chosen",
  "score",
  "example",
  "deep",
  "status",
  "problem",
  "save",
  "report",
  "key",
].map((id) => document.getElementById(id));

const PIXEL_FILE = /(?:[-_]tp|-targ|_astrocut)\.fits(?:\.gz)?$/i;

let files = [];
let current = new AbortController();

function choose(picked) {
  if (picked.length === 0) return;
  files = [...picked];
  chosen.textContent = files.map(({ name }) => name).join(", ");
  scoreButton.disabled = false;
  form.requestSubmit();
}

function requestBody() {
  const body = new FormData(form);
  const curves = files.filter(({ name }) => !PIXEL_FILE.test(name));
  for (const file of files) {
    if (curves.length === 0 || curves.includes(file)) body.append("file", file);
    else if (deep.checked) body.append("pixels", file);
  }
  return body;
}

async function fetchReport(signal) {
  const headers = key?.value ? { authorization: `Bearer ${key.value.trim()}` } : {};
  const url = `v1/${deep.checked ? "vet" : "score"}?format=html`;
  const response = await fetch(url, { method: "POST", body: requestBody(), headers, signal });
  if (response.ok) return response.text();
  const isOurs = response.headers.get("content-type") === "application/problem+json";
  throw new Error(isOurs ? (await response.json()).detail : `The server answered ${response.status}.`);
}

function show(text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  report.replaceChildren(
    page.querySelector("style"),
    page.querySelector("header"),
    ...page.querySelector("main").children,
  );
  URL.revokeObjectURL(save.href);
  save.href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  save.hidden = false;
  status.scrollIntoView({ behavior: "smooth" });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // An answer to an earlier request must never stand under these files' names.
  current.abort();
  current = new AbortController();
  const { signal } = current;
  report.replaceChildren();
  problem.hidden = true;
  save.hidden = true;
  status.textContent = "Scoring…";
  try {
    show(await fetchReport(signal));
  } catch (error) {
    if (signal.aborted) return;
    problem.textContent = error instanceof TypeError ? `The request failed: ${error.message}` : error.message;
    problem.hidden = false;
  }
  status.textContent = "";
});

picker.addEventListener("change", () => {
  choose(picker.files);
  picker.value = "";
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  choose(event.dataTransfer.files);
});
exampleButton.addEventListener("click", async () => {
  for (const box of form.querySelectorAll("[name]")) box.value = "";
  choose([new File([await (await fetch("example.csv.gz")).blob()], "simulated-planet.csv.gz")]);
});
