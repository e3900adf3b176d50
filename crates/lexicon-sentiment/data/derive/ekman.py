"""Prints ekman.tsv from WordNet 3.0: ekman.py /usr/share/wordnet

From a few seed senses for each emotion, it follows narrower feelings, then words derived from those,
then similar adjectives, then their adverbs. A word is kept only if its commonest sense was reached,
and goes to the emotion that reached it in the fewest steps. A tie drops it.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

# Each is a word, its part of speech and its sense number. Model-written.
SEEDS = {
    "anger": "anger.n.1 hate.n.1 resentment.n.1 angry.a.1 annoyed.a.1 annoying.a.1 frustrated.a.1 outrage.n.1"
    " furious.a.2 livid.a.3 outrageous.a.1 infuriating.a.1 hateful.a.1",
    "disgust": "disgust.n.1 disgusting.a.1 disgusted.a.1 contempt.n.1 abhorrent.a.1 filthy.a.1 nauseating.a.1"
    " despicable.a.1 nasty.a.1 gross.a.6",
    "fear": "fear.n.1 anxiety.n.2 afraid.a.1 alarming.a.1 worried.a.1 anxious.a.2 anxiety.n.1 worry.n.2"
    " nervous.a.2",
    "joy": "joy.n.1 happiness.n.2 happiness.n.1 pleasure.n.1 gratitude.n.1 happy.a.1 glad.a.1 joyful.a.1"
    " cheerful.a.1 pleased.a.1 grateful.a.1 wonderful.a.1 delightful.a.1 fun.n.1 excited.a.1"
    " love.n.1 lovely.a.1",
    "sadness": "sadness.n.1 despair.n.2 despair.n.1 disappointment.n.1 sad.a.1 unhappy.a.1 sorrowful.a.1"
    " dejected.a.1 depressing.a.1 tragic.a.1"
    " depressed.a.3 lonely.a.3 misery.n.2 tragedy.n.1 upset.a.1 disappointed.a.1",
    "surprise": "astonishment.n.1 surprised.a.1 surprising.a.1 unexpected.a.1 shocked.a.1 shock.n.1"
    " shocking.a.2 unbelievable.a.1",
}
# Words that in posts seldom have the sense that WordNet puts first, or whose stems are other words.
LEFT_OUT = """
accidentally aflutter agape algolagnia algolagnic algophilia alleviation balefully barmy belonging beneficence
beneficent benevolence boding bored buoyancy buoyantly caring casual chilling closeness comfortably comic comical
comically complacence complacency complacent complacently consolation contemplative contentment coolly dauntlessly
deflated despite devoted devotedly devotedness devotion diverted edgy enormously entertained entrancement fearless
fearlessly fit fulfillment fulfilment gay harassment heartburning heavy hesitance hesitancy hesitant hesitantly
hesitating hesitatingly homicidal howling hugely humbled hunted hypochondriasis intimately intrepidly lightly lightness
ludicrously malignity masochism masochistic masochistically meanly meditative meditatively murderous murderously
murderousness musing musingly nervelessly nirvana pall penitentiary pestering plaguey plaguily plaguy poisonously
pondering potty preposterously prickly provoked rattling reflective reflectively relief resignation ridiculously
ruminative sadism sadistic sadomasochism sadomasochistic screamingly scrupulous shy shyly shyness smug smugly smugness
spite staggeringly stung sunnily sunny surrender suspense temper terrifically tingle together togetherness toppingly
tremendously unafraid unalarming unsure
appalling appallingly dreadful dreadfully frightful ghastly horrendous horrible horribly terrible
despiteful despitefully repellently repelling repellingly incredibly
"""
PARTS = {"n": "noun", "a": "adj", "r": "adv", "v": "verb"}

Key = tuple[str, str]


@dataclass
class Synset:
    words: list[str]
    links: list[tuple[str, Key]]


def rows(path: Path) -> list[list[str]]:
    return [line.split(" | ")[0].split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def read(folder: Path) -> tuple[dict[Key, Synset], dict[Key, list[Key]]]:
    """Every synset by its part and offset, and every word's synsets, commonest first."""
    synsets, senses = {}, {}
    for part, name in PARTS.items():
        for row in rows(folder / f"data.{name}"):
            end = 4 + 2 * int(row[3], 16)
            starts = range(end + 1, end + 1 + 4 * int(row[end]), 4)
            links = [(row[at], (row[at + 2].replace("s", "a"), row[at + 1])) for at in starts]
            synsets[part, row[0]] = Synset([word.split("(")[0] for word in row[4:end:2]], links)
        for row in rows(folder / f"index.{name}"):
            senses[part, row[0]] = [(part, offset) for offset in row[-int(row[2]) :]]
    return synsets, senses


def reach(seeds: list[Key], synsets: dict[Key, Synset]) -> dict[Key, int]:
    """The number of steps to each synset that the seeds lead to."""
    steps = dict.fromkeys(seeds, 0)

    def follow(symbols: str, parts: str) -> bool:
        known = len(steps)
        for key, count in list(steps.items()):
            for symbol, target in synsets[key].links:
                if symbol in symbols.split() and target[0] in parts:
                    steps.setdefault(target, count + 1)
        return len(steps) > known

    while follow("~", "n"):
        pass
    heads = {key for key in seeds if any(symbol == "!" for symbol, _ in synsets[key].links)}
    follow("+ =", "a")
    # Only a seed that heads a cluster brings it in: the heads of others are too broad.
    for head in sorted(heads):
        for symbol, target in synsets[head].links:
            if symbol == "&":
                steps.setdefault(target, 1)
    for key, synset in synsets.items():
        bases = [steps[base] for symbol, base in synset.links if symbol == "\\" and base in steps]
        if key[0] == "r" and bases:
            steps[key] = min(bases) + 1
    return steps


def main(folder: str) -> None:
    synsets, senses = read(Path(folder))
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for emotion, names in SEEDS.items():
        named = [name.split(".") for name in names.split()]
        for key, count in reach([senses[part, word][int(n) - 1] for word, part, n in named], synsets).items():
            for word in synsets[key].words:
                if word.isalpha() and word.islower() and senses[key[0], word][0] == key:
                    found[word][emotion] = min(count, found[word].get(emotion, count))
        for word, _, _ in named:
            found[word][emotion] = -1
    for word, counts in sorted(found.items()):
        nearest = [emotion for emotion, count in counts.items() if count == min(counts.values())]
        if len(nearest) == 1 and word not in LEFT_OUT.split():
            print(f"{word}\t{nearest[0]}")


if __name__ == "__main__":
    main(sys.argv[1])
