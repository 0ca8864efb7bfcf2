"""Which items, and which groups of items, the rules cannot tell apart.

*Twins* are items that can be swapped, as missionaries can. A *group* is a row of sets of twins,
such as a couple, and a *family* is a list of groups that can be swapped whole. Colour refinement
proposes the swaps, and each is then checked against the rules. So a symmetry may be missed, which
only costs time, but none is ever assumed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain

from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.model import BANKS, BOAT, Model, members
from symfold.transport.search.watch import Watch

Group = tuple[int, ...]
Family = tuple[Group, ...]
Swap = dict[int, int]
Guarded = tuple[int, int]  # BANKS or BOAT, and a set of guards

ROUNDS = 3
ENTRY_BYTES = 100


def find_families(model: Model, watch: Watch) -> list[Family]:
    """Families that cover each item once. Where items start makes no difference to them."""
    traits = [model.traits(item) for item in range(len(model.names))]
    rules = _Invariants(model, traits, watch)
    twins = _twins(rules, traits, watch)
    refiner = _Refiner(model, traits)
    alike = defaultdict(list)
    colours = refiner.colours(0)
    for mask in twins:
        alike[colours[next(members(mask))], mask.bit_count()].append(mask)
    families = []
    free = sum(twins)
    for candidates in sorted(alike.values(), key=lambda masks: -len(masks)):
        while len(candidates := [mask for mask in candidates if mask & free]) > 1:
            swaps = _swaps(candidates, free, rules, refiner, watch)
            families.append(_family(candidates[0], swaps, twins))
            free &= ~sum(map(sum, families[-1]))
            if not swaps and len(candidates) > 32:  # trying each in turn would take too long
                break
    return families + [((mask,),) for mask in twins if mask & free]


def twin_names(puzzle: Puzzle) -> list[set[str]]:
    """The sets of items that can be swapped one for one."""
    model = Model(puzzle)
    groups = (group for family in find_families(model, Watch()) for group in family)
    return [set(model.names_of(mask)) for group in groups for mask in group]


class _Invariants:
    """The rules in a form that does not depend on how they were written, to check swaps on."""

    def __init__(self, model: Model, traits: Sequence[Hashable], watch: Watch) -> None:
        self._traits = traits
        self._tallies = [set(rules) for rules in model.tallies]
        self._declared = [rule.groups for rule in model.functions]
        # For each place of checking and each set of guards: the foes of each item.
        self._foes: dict[Guarded, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        # For each item, a rule that singles it out: a wrong swap mostly fails there at once.
        self._telling: dict[int, Guarded] = {}
        for where in (BANKS, BOAT):
            for these, those, guards in model.conflicts[where]:
                watch.check(len(self._foes) * len(traits) * ENTRY_BYTES)
                for side, other in ((these, those), (those, these)):
                    for item in members(side & ~guards):
                        if foes := other & ~guards & ~(1 << item):
                            self._foes[where, guards][item] |= foes
                if (where, guards) in self._foes:
                    self._telling |= dict.fromkeys(members(these | guards), (where, guards))

    def survive(self, swap: Swap) -> bool:
        """Whether the puzzle is the same after the swap, which maps each moved item to its mate."""
        moved = sum(1 << item for item in swap)

        def image(mask: int) -> int:
            inside = mask & moved
            return mask - inside + _image(swap, members(inside)) if inside else mask

        if any(swap.get(b) != a or self._traits[a] != self._traits[b] for a, b in swap.items()):
            return False
        for rules in self._tallies:
            for kind, these, others, margin in rules:
                if (kind, image(these), image(others), margin) not in rules:
                    return False
        for groups in self._declared:
            for item, mate in swap.items():
                if tuple(swap.get(each, each) for each in groups[item]) != groups[mate]:
                    return False
        for where, guards in chain(filter(None, map(self._telling.get, swap)), self._foes):
            foes = self._foes[where, guards]
            mates = self._foes.get((where, image(guards)), {})
            # Enmity is mutual, so where the guards stay put, the moved items' foes say it all.
            for item in swap if mates is foes else foes:
                if image(foes.get(item, 0)) != mates.get(swap.get(item, item), 0):
                    return False
        return True


class _Refiner:
    """Colours items by their traits and by the colours of what they share a rule with."""

    def __init__(self, model: Model, traits: Sequence[Hashable]) -> None:
        self._traits = traits
        self._rules: set[tuple[tuple[int, ...], tuple[int, ...]]] = set()  # a sort, and sets
        for where in (BANKS, BOAT):
            self._rules |= {
                ((where, kind, margin), (these, others))
                for kind, these, others, margin in model.tallies[where]
            }
            self._rules |= {
                ((where,), (these & ~guards, those | guards, guards))
                for these, those, guards in model.conflicts[where]
            }
        for rule in model.functions:
            groups = [group for group in rule.groups.values() if len(group) > 1]
            self._rules |= {((), tuple(1 << item for item in group)) for group in groups}
        self._sets = {mask: [*members(mask)] for _, masks in self._rules for mask in masks}

    def colours(self, marked: int) -> list[int]:
        """Each item's colour, when the items in `marked` stand out."""
        colours = [hash((trait, marked >> item & 1)) for item, trait in enumerate(self._traits)]
        for _ in range(ROUNDS):
            inside = {mask: sum(colours[i] for i in items) for mask, items in self._sets.items()}
            uses = dict.fromkeys(inside, 0)
            for sort, masks in self._rules:
                rule = hash((sort, *(inside[mask] for mask in masks)))
                for role, mask in enumerate(masks):
                    uses[mask] += _mix(rule, role)
            for mask, items in self._sets.items():
                use = _mix(uses[mask], 0)
                for item in items:
                    colours[item] += use
            colours = [_mix(colour, 1) for colour in colours]
        return colours


def _mix(colour: int, salt: int) -> int:
    """A hash whose sums seldom collide, which those of `hash` on tuples do."""
    return pow(colour + salt + 2, 5, (1 << 61) - 1)


def _twins(rules: _Invariants, traits: Sequence[Hashable], watch: Watch) -> list[int]:
    """The sets of twins. Two swaps that share an item give a third, so one test a set is enough."""
    sets: dict[int, int] = {}
    for item in range(len(traits)):
        watch.check()
        mates = (
            first
            for first in sets
            if traits[first] == traits[item] and rules.survive({first: item, item: first})
        )
        first = next(mates, item)
        sets[first] = sets.get(first, 0) | 1 << item
    return list(sets.values())


def _swaps(
    candidates: list[int], free: int, rules: _Invariants, refiner: _Refiner, watch: Watch
) -> list[Swap]:
    """Checked swaps of the first candidate with others, which move only free items."""
    first = refiner.colours(candidates[0])
    swaps = []
    for other in candidates[1:]:
        watch.check()
        second = refiner.colours(other)
        moved = [item for item in range(len(first)) if first[item] != second[item]]
        mates = sorted(moved, key=second.__getitem__)
        swap = dict(zip(sorted(moved, key=first.__getitem__), mates, strict=True))
        if all(free >> item & 1 for item in swap) and rules.survive(swap):
            swaps.append(swap)
    return swaps


def _family(seed: int, swaps: list[Swap], twins: list[int]) -> Family:
    """The group around the twins `seed`, and each group that a swap exchanges with it alone."""
    if not swaps:
        return ((seed,),)
    shared = set(swaps[0]).intersection(*swaps[1:2])
    group: list[int] = []
    taken = 0
    for mask in [seed, *twins]:
        if shared.issuperset(members(mask)) and not mask & taken:
            group.append(mask)
            taken |= mask | _image(swaps[0], members(mask))
    family = [tuple(group)]
    taken = sum(group)
    for swap in swaps:
        if all(item in swap for item in members(sum(group))):
            mate = tuple(_image(swap, members(mask)) for mask in group)
            if not sum(mate) & taken and len(swap) == 2 * sum(mate).bit_count():
                family.append(mate)
                taken |= sum(mate)
    return tuple(family) if len(family) > 1 and seed in group else ((seed,),)


def _image(swap: Swap, items: Iterable[int]) -> int:
    return sum(1 << swap[item] for item in items)
