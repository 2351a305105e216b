"""History version 1, as conversions of its JSON to the JSON of version 2.

Events need no conversion but their card id: version 2 only adds optional keys to them.
"""

from mlquiz.interactions.base import JsonObject


def migrate_card(card: JsonObject) -> JsonObject:
    interaction = _migrate_interaction(card)
    variant_kind = "draw" if interaction["kind"] == "numeric" else "twin"
    unchanged = "course id topic type index evidence context explanation tags difficulty source"
    return {key: card[key] for key in unchanged.split()} | {
        "kind": variant_kind if card["index"] else "original",
        "parts": [
            {"prompt": card["prompt"], "marks": "1", "hints": [], "interaction": interaction}
        ],
    }


def _migrate_interaction(card: JsonObject) -> JsonObject:
    reply = card["reply"]
    match reply["shape"], reply.get("labels"):
        case "reveal", _:
            return {"kind": "self_assessed", "answer": reply["answer"], "points": reply["points"]}
        case "number", _:
            unchanged = {key: reply[key] for key in ("tolerance", "shown", "precision", "traps")}
            return {"kind": "numeric", "answer": reply["key"], "unit": "", **unchanged}
        case "pick", "true_false":
            return {"kind": "true_false", "answer": reply["options"][0]["correct"]}
        case "pick", "letters":
            return {"kind": "choice", **_migrate_options(reply)}
        case "pick", "lines":
            # There is one option for each line, and a last one for "no line is wrong".
            lines = enumerate(reply["options"][:-1], start=1)
            repair = card["repair"] or {"fixed": None, "choices": None, "runnable": False}
            return {
                "kind": "bug_fix",
                "code": card["listing"]["source"],
                "language": card["listing"]["language"],
                "bug_lines": [number for number, line in lines if line["correct"]],
                "fixed": repair["fixed"],
                "fixes": repair["choices"] and _migrate_options(repair["choices"]),
                "runnable": repair["runnable"],
            }
    raise ValueError(f"'{reply['shape']}' is not a reply shape of version 1")


def _migrate_options(pick: JsonObject) -> JsonObject:
    """Shuffled options were stored sorted by text or, in an exam, in display order."""
    unchanged = {key: pick[key] for key in ("options", "multiple", "shuffle")}
    return unchanged | {"written_order": not pick["shuffle"]}


def migrate_exam(paper: JsonObject, state: JsonObject) -> tuple[JsonObject, JsonObject]:
    """Return the definition and the state of an unfinished exam."""
    questions = [
        {"card": migrate_card(card), "key": key, "same_key_as": ""}
        for card, key in zip(paper["cards"], paper["keys"], strict=True)
    ]
    responses = {
        index: {
            "parts": [_migrate_response(given["response"], paper["cards"][int(index)]["reply"])],
            "guess": given["response"]["guess"],
            "confidence": given["response"]["confidence"],
            "at": given["moment"],
            "after": None,
        }
        for index, given in state["given"].items()
    }
    definition = {key: paper[key] for key in ("marking", "started", "allowed")}
    progress = {key: state[key] for key in ("position", "flagged")}
    return (
        definition | {"questions": questions},
        progress | {"responses": responses, "seconds": {}, "report": None},
    )


def _migrate_response(response: JsonObject, reply: JsonObject) -> object:
    """An exam had no self-assessed questions, and offered no fixes."""
    if reply["shape"] == "number":
        return response["number"]
    if reply["labels"] == "true_false":
        return bool(response["picked"] == [0])
    if reply["labels"] == "lines":
        return {
            "line": (response["picked"][0] + 1) % len(reply["options"]),
            "fix": None,
            "code": None,
        }
    return response["picked"]
