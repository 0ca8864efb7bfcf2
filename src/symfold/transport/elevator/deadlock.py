"""Two proofs that a safe start cannot be solved, which need no search and hold at any capacity."""

from collections import Counter, defaultdict

from symfold.transport.model.layout import Layout


def is_deadlocked(layout: Layout) -> bool:
    """Whether either proof applies. The start and the goal must be safe, and must differ."""
    pairs = [(generator, chip) for _, generator, chip in layout.pairs if generator]
    return bool(pairs) and (_is_divided(layout.elevator, pairs) or _is_walled_in(layout, pairs))


def _is_divided(elevator: int, pairs: list[tuple[int, int | None]]) -> bool:
    """Whether some chips will part the generators for ever.

    Chips between two floors with generators keep those apart until each chip has met its own. If
    the elevator crosses them, it leaves a chip there whose generator is on the side that it came
    from. It cannot take the last such chip away except back to that side. So the chips must all
    belong to generators on the elevator's side, and to ones that no other chips hold off.
    """
    powered = sorted({generator for generator, _ in pairs})
    owners: dict[int, set[int]] = defaultdict(set)  # of the chips just above each powered floor
    for generator, chip in pairs:
        if chip and chip != generator and powered[0] < chip < powered[-1]:
            owners[sum(floor < chip for floor in powered) - 1].add(powered.index(generator))
    nearest_below = sum(floor <= elevator for floor in powered) - 1
    nearest_above = sum(floor < elevator for floor in powered)
    for side in {max(nearest_below, 0), min(nearest_above, len(powered) - 1)}:
        low = high = side
        while True:
            if low > 0 and all(low <= owner <= high for owner in owners[low - 1]):
                low -= 1
            elif high + 1 < len(powered) and all(low <= owner <= high for owner in owners[high]):
                high += 1
            else:
                break
        if high - low + 1 == len(powered):
            return False
    return True


def _is_walled_in(layout: Layout, pairs: list[tuple[int, int | None]]) -> bool:
    """Whether the elevator can never get hold of a chip.

    Among generators alone, it can enter a floor with chips only by bringing all their generators.
    """
    chips = Counter(chip for _, chip in pairs if chip)
    if not chips or layout.elevator in chips:
        return False
    below = [floor for floor in sorted(chips) if floor < layout.elevator]
    above = [floor for floor in sorted(chips) if floor > layout.elevator]
    powered = {generator for generator, _ in pairs}
    walls = below[-1:] + above[:1]
    return all(floor not in powered and chips[floor] > layout.capacity for floor in walls)
