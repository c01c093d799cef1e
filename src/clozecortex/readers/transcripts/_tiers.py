"""Which tiers of an annotated recording are speech, and which say the same thing again."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

from clozecortex._io.errors import InputError, listed
from clozecortex.readers._account import Account
from clozecortex.readers._columns import header_words
from clozecortex.readers.transcripts._options import Options, keys_named
from clozecortex.readers.transcripts._times import in_order
from clozecortex.text import Segment, bare, speaker_key

Tier = Sequence[Segment]

PAUSES = {"sp", "sil", "<sil>", "<eps>", "<p:>", "<p>", "#", "<s>", "</s>"}
_WORDS = re.compile(r"(?:(.*?)[\s_-]+)?words?|words?[\s_@-]+(.*)|ORT(?:-MAU)?", re.IGNORECASE)
_NOT_SPEECH = re.compile(
    r"(?:phon(?:eme|etic)|syll(?:able)?|comment|note|remark|translation|gloss|code|coding|"
    r"event|noise|gesture|gaze|topic|task|tone|lemma|action|error)s?|glosses|pos|ipa|misc"
)
_PHONE = re.compile(r"[A-Z]{1,2}[012]?(?:_[BIES])?")
_NEAR = 0.011  # seconds within which two boundaries are one


def spoken_tiers(tiers: Mapping[str, Tier], options: Options, account: Account) -> list[Segment]:
    """The speech of all tiers, in order of time. A segment's speaker is its tier's by default."""
    filled = {
        name: sorted(said, key=lambda segment: segment.onset)
        for name, tier in tiers.items()
        if (said := [s for s in tier if s.text.strip() and s.text.strip().lower() not in PAUSES])
    }
    wanted = _wanted(filled, options, account)
    kept: dict[str, Tier] = {}
    kinds = dict.fromkeys(tiers, "unused")
    for name in sorted(wanted, key=lambda name: _preference(name, filled[name])):
        if any(_repeats(filled[name], other) for other in kept.values()):
            kinds[name] = "repeat"
        else:
            kept[name], kinds[name] = filled[name], "speech"
    account.assign("tiers", kinds)
    turns = {n: filled[n] for n in wanted if kinds[n] == "repeat" and not _one_token(filled[n])}
    return in_order([s for name, tier in kept.items() for s in _with_speakers(name, tier, turns)])


def _speaker(name: str, segment: Segment) -> str:
    words = _WORDS.fullmatch(name)
    return segment.speaker or ((words[1] or words[2] or "") if words else name).strip()


def _wanted(tiers: Mapping[str, Tier], options: Options, account: Account) -> list[str]:
    likely = [name for name, tier in tiers.items() if not _is_annotation(name, tier)] or [*tiers]
    if not options.speakers or options.unlabelled:
        return likely
    keys = {name: {speaker_key(name)} for name in tiers}
    for name in likely:
        keys[name].add(speaker_key(_speaker(name, tiers[name][0])))
    named = keys_named(options.speakers, set().union(*keys.values()))
    if chosen := [name for name in tiers if keys[name] & named]:
        return chosen
    raise InputError(
        f"{account.name} has no tier among the speakers given. Choose from: {listed(tiers)}."
    )


def _is_annotation(name: str, tier: Tier) -> bool:
    phones = sum(bool(_PHONE.fullmatch(segment.text)) for segment in tier) > 0.8 * len(tier)
    stressed = any(re.fullmatch(r"[A-Z]{2}[012]", segment.text) for segment in tier)
    named = {"phone", "phones", "phon"} & set(header_words(name)) and _one_token(tier)
    return bool(named or (phones and stressed)) or any(
        map(_NOT_SPEECH.fullmatch, header_words(name))
    )


def _one_token(tier: Tier) -> bool:
    return sum(len(segment.text.split()) == 1 for segment in tier) >= 0.9 * len(tier)


def _preference(name: str, tier: Tier) -> tuple[int, int]:
    """Words first, since each has its time; then utterances; then sounds and codes."""
    if _WORDS.fullmatch(name):
        return 0, 0
    if not _one_token(tier):
        return 2, 0
    lettered = median(len(segment.text) for segment in tier) >= 2
    brief = median(segment.offset - segment.onset for segment in tier) < 0.8
    # Syllables are more than their words.
    return (1, len(tier)) if lettered and brief else (3, 0)


def _inside(fine: Tier, outer: Segment, starts: Sequence[float]) -> Tier:
    first, last = (bisect_left(starts, time - _NEAR) for time in (outer.onset, outer.offset))
    return [s for s in fine[first:last] if s.offset <= outer.offset + _NEAR]


def _repeats(one: Tier, other: Tier) -> bool:
    """Whether most of one tier's stretches are cut up, or matched, by the other's.

    A listener's "mm" lies inside another's turn too, but shares neither its ends nor its words.
    """
    for coarse, fine in (one, other), (other, one):
        starts, n_same = [segment.onset for segment in fine], 0
        for outer in coarse:
            if inside := _inside(fine, outer, starts):
                ends = inside[0].onset - outer.onset, inside[-1].offset - outer.offset
                said = Counter(map(bare, outer.text.split()))
                shared = said & Counter(bare(word) for s in inside for word in s.text.split())
                n_same += max(map(abs, ends)) <= _NEAR or shared.total() >= 0.6 * said.total()
        if n_same >= 0.8 * len(coarse):
            return True
    return False


def _with_speakers(name: str, tier: Tier, turns: Mapping[str, Tier]) -> list[Segment]:
    """One tier of everybody's words takes its speakers from their own tiers of utterances."""
    starts, owners = [segment.onset for segment in tier], dict[Segment, str]()
    if not _speaker(name, tier[0]):
        for owner, said in turns.items():
            inside = [word for turn in said for word in _inside(tier, turn, starts)]
            if len(inside) < 0.95 * len(tier):
                owners |= dict.fromkeys(inside, _speaker(owner, said[0]))
    shared = len(set(owners.values())) > 1
    return [replace(s, speaker=owners.get(s, "") if shared else _speaker(name, s)) for s in tier]
