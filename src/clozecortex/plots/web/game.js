// The cloze task: guess the next word, then see the truth beside the model's guesses.
function start(root, data) {
  const level = data.contexts.length - 1;
  const rounds = data.passages.flatMap((words) => {
    const normed = words.some((word) => word.n);
    const asked = (word) => word.guesses[level].length && (word.n || !normed);
    return words.flatMap((word, place) => (asked(word) ? [{ words, place }] : []));
  });
  const text = make("div", "cc-text"), said = readout(), lists = make("div", "cc-lists");
  const entry = Object.assign(make("input"), { type: "text", size: 14, autocomplete: "off" });
  const button = make("button"), tally = make("span", "cc-tally");
  const form = make("form", "cc-controls", make("label", "", "Next word", entry), button, tally);
  let round = 0, revealed = false, yours = 0, models = 0;

  function write(ending) {
    const { words, place } = rounds[round];
    text.replaceChildren(words.slice(0, place).map((word) => `${word.text} `).join(""), ending);
  }

  function ask() {
    if (round === rounds.length) round = yours = models = 0;
    write("_____");
    entry.value = "";
    button.textContent = "Guess";
    said.replaceChildren();
    lists.replaceChildren();
  }

  function reveal() {
    const word = rounds[round].words[rounds[round].place], guess = word.guesses[level][0][0];
    const right = (answer) => bare(answer) !== "" && bare(answer) === bare(word.text);
    write(make("strong", "", word.text));
    yours += right(entry.value);
    models += right(guess);
    round += 1;
    said.replaceChildren(`${right(entry.value) ? "You are right." : "Not this time."} `,
      `${data.model} guessed “${guess}”, and gave the true word ${percent(2 ** -word.bits[level])}.`);
    lists.replaceChildren(...guessLists(data, word, level));
    tally.textContent = `Right so far: you ${yours}, ${data.model} ${models}, of ${round}`;
    button.textContent = round < rounds.length ? "Next" : "Play again";
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    revealed = !revealed;
    (revealed ? reveal : ask)();
    entry.readOnly = revealed;
    entry.focus();
  });
  entry.setAttribute("autocapitalize", "off");
  if (!rounds.length) return root.append("These texts have no word to guess.");
  root.append(text, form, said, lists);
  ask();
}
