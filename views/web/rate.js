// The page works without this script, which adds the keys and a pause against double clicks.
const choices = document.querySelector(".choices");

if (choices) {
  const buttons = [...choices.querySelectorAll("button")];
  // The second half of a double click would otherwise vote on a pair that nobody has read.
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), 600);

  addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
  });
}
