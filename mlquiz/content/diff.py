"""Line diffs between a code listing and its fixed version."""

from difflib import SequenceMatcher


def find_changed_lines(before: str, after: str) -> set[int]:
    """Return the zero-based indexes of the lines in `before` that `after` changes or moves.

    An insertion counts as a change to its two adjacent lines.
    """
    old_lines, new_lines = before.split("\n"), after.split("\n")
    # A diff reports one of two swapped lines. A diff of the reversed lines reports the other.
    reverse_indexes = {
        len(old_lines) - 1 - line
        for line in _find_changed_indexes(old_lines[::-1], new_lines[::-1])
    }
    return _find_changed_indexes(old_lines, new_lines) | reverse_indexes


def _find_changed_indexes(old_lines: list[str], new_lines: list[str]) -> set[int]:
    nonblank_indexes = [index for index, line in enumerate(old_lines) if line.strip()]
    old_lines = [old_lines[index].rstrip() for index in nonblank_indexes]
    new_lines = [line.rstrip() for line in new_lines if line.strip()]
    opcodes = [opcode for opcode in _compute_opcodes(old_lines, new_lines) if opcode[0] != "equal"]
    changed_indexes = {index for _, start, end, _, _ in opcodes for index in range(start, end)}
    removed_lines = {old_lines[index].strip() for index in changed_indexes}
    for kind, start, end, new_start, new_end in opcodes:
        # If the deleted lines have an adjacent duplicate, deleting either copy is equivalent.
        if kind == "delete":
            line_count = end - start
            for duplicate_start in (start - line_count, end):
                adjacent_lines = old_lines[duplicate_start : duplicate_start + line_count]
                if duplicate_start >= 0 and adjacent_lines == old_lines[start:end]:
                    changed_indexes.update(range(duplicate_start, duplicate_start + line_count))
        if kind == "insert" and any(
            line.strip() not in removed_lines for line in new_lines[new_start:new_end]
        ):
            changed_indexes |= {
                index for index in (start - 1, start) if 0 <= index < len(old_lines)
            }
    return {nonblank_indexes[index] for index in changed_indexes}


def _compute_opcodes(
    old_lines: list[str], new_lines: list[str]
) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes())


def format_diff(before: str, after: str) -> str:
    """Return a fenced `diff` block of the lines removed from `before` and added in `after`."""
    old_lines, new_lines = before.split("\n"), after.split("\n")
    opcodes = _compute_opcodes(old_lines, new_lines)
    change_indexes = [index for index, opcode in enumerate(opcodes) if opcode[0] != "equal"]
    diff_lines: list[tuple[str, str]] = []
    for kind, start, end, new_start, new_end in opcodes[change_indexes[0] : change_indexes[-1] + 1]:
        if kind == "insert" and not diff_lines and start:
            # One context line locates the insertion.
            diff_lines.append((" ", old_lines[start - 1]))
        diff_lines += [(" " if kind == "equal" else "-", line) for line in old_lines[start:end]]
        if kind != "equal":
            diff_lines += [("+", line) for line in new_lines[new_start:new_end]]
    indent = min(
        (len(line) - len(line.lstrip()) for _, line in diff_lines if line.strip()), default=0
    )
    body = "\n".join(f"{prefix} {line[indent:]}".rstrip() for prefix, line in diff_lines)
    fence = "```"
    while fence in body:
        fence += "`"
    return f"{fence}diff\n{body}\n{fence}"
