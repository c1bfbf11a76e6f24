
// Served after simcord's own script. It makes Enter send, and brings answers and links into view.
{
  const form = document.getElementById("channel-composer");
  const box = document.getElementById("channel-composer-input");
  const list = document.getElementById("channel-message-list");
  const picker = () => window.simcordPreview.commandPicker;

  async function until(holds) {
    while (!holds(window.simcordPreview)) await new Promise(requestAnimationFrame);
  }

  // simcord drops what is sent while it is fetching suggestions, so wait for that to end.
  let waiting = false;
  async function send() {
    if (waiting) return;
    waiting = true;
    await until((page) => !page.pendingAction && !page.awaitingRevision);
    waiting = false;
    form.requestSubmit();
  }

  // Enter takes a suggestion only if the arrow keys chose it, or if there is nothing to send yet.
  let choosing = false;
  form.addEventListener("input", () => { choosing = false; });
  document.addEventListener("keydown", (event) => {
    const chose = choosing;
    choosing = event.key === "ArrowUp" || event.key === "ArrowDown";
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || chose) return;
    const { state, draft } = picker();
    if (event.target === box && state === "browsing") {
      // simcord now picks the command. One that was typed in full may need nothing more.
      const typed = box.value.trim().toLowerCase();
      setTimeout(() => {
        const picked = picker().draft;
        if (picked?.submittable && typed === `/${picked.invocation}`) send();
      });
    } else if (
      event.target === box
      || (draft?.submittable && event.target.matches("body, .command-option-input, .command-chip"))
    ) {
      event.preventDefault();
      event.stopPropagation();
      send();
    }
  }, true);

  // As in Discord, typing anywhere goes to the message box.
  document.addEventListener("keydown", (event) => {
    const elsewhere = event.target.closest("input, textarea, #modal-root, .preview-select");
    if (/^\S$/.test(event.key) && !elsewhere && !event.ctrlKey && !event.metaKey) box.focus();
  }, true);

  // A link to a card leads to Discord, where this table does not exist.
  function followLink(event) {
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    const id = link.pathname.split("/").at(-1);
    const card = list.querySelector(`.channel-message[data-message-id="${CSS.escape(id)}"]`);
    if (card) card.scrollIntoView({ block: "start" });
    // simcord's own way to a message that is older than those on the page.
    else dispatch("focus", { target_id: id });
  }
  list.addEventListener("click", followLink);
  list.addEventListener("auxclick", followLink);

  // Show new messages from the top of the first, so that a long card is read from its start.
  let newest = null;
  document.getElementById("viewer-picker").addEventListener("change", () => { newest = null; });
  new MutationObserver(async () => {
    const messages = [...list.querySelectorAll(".channel-message")];
    const fresh = newest === null
      ? messages.slice(-1)
      : messages.filter((one) => BigInt(one.dataset.messageId) > newest);
    if (!fresh.length) return;
    newest = BigInt(fresh.at(-1).dataset.messageId);
    // Only then have the fonts and pictures loaded, and simcord restored its own position.
    await until((page) => page.ready);
    fresh[0].scrollIntoView({ block: "start" });
  }).observe(list, { childList: true });
}
