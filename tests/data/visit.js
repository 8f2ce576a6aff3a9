// Uses a gallery's page as a reader would, and leaves what it saw in the page for the test to read.
addEventListener("load", async () => {
  const seen = {};
  const shown = () => [...document.querySelectorAll("#cards article")].filter((card) => card.offsetParent).map((card) => card.id);
  const pause = () => new Promise((done) => setTimeout(done, 50));
  const choose = (name, value) => {
    const field = document.querySelector(`[name=${name}]`);
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return shown();
  };
  seen.title = document.querySelector("h1").textContent;
  seen.fromAddress = shown();
  choose("topology", "");
  seen.all = shown().length;
  seen.byName = choose("q", " Camel");
  seen.byNumbers = choose("q", "(1, 3)");
  choose("q", "");
  choose("topology", "bounded");
  seen.connected = choose("connected", "yes");
  choose("connected", "");
  seen.parity = choose("obstacle", "parity");
  seen.sorted = choose("sort", "share");
  document.querySelector(".picked h2 a").click();
  const dialog = document.querySelector("dialog");
  seen.opened = [dialog.open, location.hash, dialog.querySelector("code").innerText, dialog.querySelector("details p").innerText];
  dialog.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  seen.next = dialog.querySelector("h2").textContent;
  document.querySelector("#close").click();
  choose("view", "axes");
  seen.axes = [...document.querySelectorAll("#axes th")].map((cell) => cell.textContent);
  for (const image of document.images) image.loading = "eager";
  while (![...document.images].every((image) => image.complete)) await pause();
  seen.broken = [...document.images].filter((image) => image.naturalWidth !== Number(image.getAttribute("width")) || !image.alt).length;
  document.body.textContent = `SEEN${JSON.stringify(seen)}SEEN`;
});
