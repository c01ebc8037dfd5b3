"""CPU time beside the release's: `python -m benchmarks.release FOLDER`, a checkout of ff90325 (Linux or macOS).

The two trees take turns, each time in a fresh process, and each figure is the least of the rounds. A process is
warmed as a server's is, by the defaults. Then it answers students whose numbers differ, in the first eighteen cells.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

STUDENTS = 2  # for each cell
MOST_RATIO = 1.1
COMMANDS = {  # with their runs in each round
    "solve": (8, "solve mean-loss p=0.3,0.2"),
    "worksheet": (1, "worksheet --versions 30 --answers key --format pdf"),
}


def answerer():
    """What turns a request into bytes, in whichever tree is the working folder."""
    if Path("objectives/api").is_dir():
        from objectives.api import dispatch, warming

        warming.warm_up()
        return lambda action, asked: dispatch(action, json.dumps(asked).encode(), print)
    from objectives.web import cell_api, endpoint, frame_worker

    frame_worker.settle_collector()
    views = {"open": cell_api.open_cell, "edit": cell_api.edit_cell}

    def answer(action, asked):
        asked = json.loads(json.dumps(asked))
        return endpoint.dumps(views[action](asked)).encode() if action in views else frame_worker.frames_json(asked)

    return answer


def requests(cell, student):
    """A student who has moved every slider opens the page, and then hovers and moves each slider again."""

    def stop(control, turn):
        return control.reader.spell(random.Random(f"{student} {control.key} {turn}").choice(control.travel.stops))

    for key in [control.key for control in cell.controls() if control.travel]:
        if control := cell.all_controls().get(key):
            cell = cell.read(type(cell)(control.typed(stop(control, 1))).spelled())
    yield "view", "open", {"cell": cell.id, "query": urlencode(cell.spelled())}
    example = {"cell": cell.id, "inputs": cell.spelled()}
    for control in cell.controls():
        if control.travel:
            yield "frames", "frames", example | {"control": control.key}
            yield "frames with pictures", "frames", example | {"control": control.key, "pictures": True}
            yield "edit", "edit", example | {"edit": {"control": control.key, "text": stop(control, 2)}}


def plan():
    from objectives.cells import CELLS

    kinds = [kind for kind in CELLS.values() if kind.matrix <= 2]
    return [each for student in range(STUDENTS) for kind in kinds for each in requests(kind.read({}), student)]


def timings():
    answer, seconds, planned = answerer(), Counter(), json.load(sys.stdin)
    for cell in dict.fromkeys(asked["cell"] for _, _, asked in planned):
        answer("open", {"cell": cell})
    for name, action, asked in planned:
        start = time.process_time()
        reply = answer(action, asked)
        seconds[name] += time.process_time() - start
        assert not reply.startswith(b'{"error"'), (asked, reply)
    return seconds


def python(tree, *words, given=b""):
    """The output of Python in this tree, and its CPU time."""
    before, env = resource.getrusage(resource.RUSAGE_CHILDREN), os.environ | {"PYTHONPATH": str(tree)}
    output = subprocess.check_output([sys.executable, "-P", *words], input=given, cwd=tree, env=env)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def one_round(tree, planned):
    seconds = json.loads(python(tree, __file__, ".", "--part", "timings", given=planned)[0])
    for name, (runs, words) in COMMANDS.items():
        seconds[name] = min(python(tree, "-m", "objectives", *words.split())[1] for _ in range(runs))
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=5, choices=range(2, 51), metavar="2-50")
    parser.add_argument("--part", choices=["plan", "timings"], help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.part:
        print(json.dumps(plan() if options.part == "plan" else timings()))
        return 0
    if not (options.folder / "objectives").is_dir():
        parser.error(f"{options.folder} has no objectives folder; make one with `git worktree add FOLDER ff90325`")
    trees = options.folder.resolve(), Path(__file__).resolve().parents[1]
    with tempfile.TemporaryDirectory() as bytecode:  # the first round compiles, as an install would have
        os.environ |= {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        planned, _ = python(trees[0], __file__, ".", "--part", "plan")  # by the release, so that both can answer
        rounds = [[one_round(tree, planned) for tree in trees] for _ in range(options.rounds)]
    ratios = []
    print(f"{'':22}{'release':>9}{'today':>11}{'ratio':>8}")
    for name in rounds[0][0]:
        released, today = (min(each[side][name] for each in rounds) for side in (0, 1))
        ratios.append(today / released)
        print(f"{name:22}{1000 * released:6.0f} ms{1000 * today:8.0f} ms{ratios[-1]:8.2f}")
    return 0 if max(ratios) <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
