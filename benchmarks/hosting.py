"""Twenty hosted games of Beacons at once, on loopback, with and without a guest who asks too much.

The server is a real `hexlex serve --listen`. Each player polls as the page does, and thinks for a
moment before each decision. The figure is the time from sending an answer to its confirmation.
"""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

BEACONS = Path(__file__).parent.parent / "examples" / "beacons"
PULSE, THOUGHT = 0.6, 3.0
HEAVY = "sum(a * b for a in 1..3000 for b in 1..3000)"
TRIALS = {"1 game": (1, False), "20 games": (20, False), "20 games and a greedy guest": (20, True)}


async def ask(http, link, name, **form):
    response = await http.post(f"{link}api/{name}", json=form)
    return response.raise_for_status().json()


async def play(http, link, random, waits):
    view = await ask(http, link, "game/view")
    while not view["ending"]:
        revision, question = view["revision"], view["question"]
        await asyncio.sleep(random.uniform(0, 2 * THOUGHT) if question else PULSE)
        if question:
            answer = await decide(http, link, revision, question, random)
            sent = perf_counter()
            view = await ask(http, link, "game/answer", revision=revision, answer=answer)
            waits.append(perf_counter() - sent)
        elif (await ask(http, link, "pulse"))["revision"] != revision:
            view = await ask(http, link, "game/view")


async def decide(http, link, revision, question, random):
    if question["kind"] != "offer":
        return random.choice(question["options"])["value"]
    draft = question["actions"][0]
    act = [draft["name"], *(each["value"] for each in draft["chosen"])]
    while draft["parameter"]:
        act.append(random.choice(draft["parameter"]["options"])["value"])
        draft = await ask(http, link, "game/consider", revision=revision, act=act)
        act[1:] = [each["value"] for each in draft["chosen"]]
    return act


async def be_greedy(http, link, statuses):
    """Asks a question that is too large, again and again, in a game of its own."""
    form = {"revision": (await ask(http, link, "game/view"))["revision"], "question": HEAVY}
    while True:
        statuses.append((await http.post(f"{link}api/game/ask", json=form)).status_code)
        await asyncio.sleep(0.02)


async def trial(host, count, has_greedy_guest):
    waits, statuses = [], []
    async with httpx.AsyncClient(trust_env=False, timeout=120) as http:
        for _ in range(count + 1):
            listing = await ask(http, host, "hosting/begin", position="raid")
        spare, *games = listing["games"][: count + 1]
        greedy = [
            asyncio.create_task(be_greedy(http, spare["seats"]["west"], statuses))
            for _ in range(4 * has_greedy_guest)
        ]
        links = [link for game in games for link in game["seats"].values()]
        await asyncio.gather(*(play(http, it, Random(n), waits) for n, it in enumerate(links)))
        for task in greedy:
            task.cancel()
        listing = await ask(http, host, "hosting/games")
    finished = sum(each["standing"].startswith("Over") for each in listing["games"][: count + 1])
    return finished, waits, statuses


def report():
    command = ["-m", "hexlex", "serve", BEACONS, "--listen", "127.0.0.1:0", "--no-open", "--json"]
    print("\n| Load | Finished | Answers | Median | 95% within | Median against 1 game |")
    print("|---|---|---|---|---|---|")
    before, answers = os.times().children_user, 0
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen([sys.executable, *command], cwd=folder, stdout=subprocess.PIPE) as server,
    ):
        try:
            said, alone = b"", None
            while not said.endswith((b"\n}\n", b"\n}\r\n")):
                said += server.stdout.readline() or sys.exit("the server did not start")
            for name, load in TRIALS.items():
                finished, waits, statuses = asyncio.run(trial(json.loads(said)["url"], *load))
                middle, slow = median(waits), quantiles(waits, n=20, method="inclusive")[-1]
                alone, answers = alone or middle, answers + len(waits)
                figures = f"{middle * 1000:.0f} ms | {slow * 1000:.0f} ms | {middle / alone:.1f}"
                print(f"| {name} | {finished} | {len(waits)} | {figures} |", flush=True)
        finally:
            server.terminate()
    print(
        f"\nOf the greedy guest's {len(statuses)} requests, {statuses.count(429)} were turned away."
    )
    spent = (os.times().children_user - before) / answers
    print(f"All that the server did came to {spent * 1000:.0f} ms of the processor an answer.")
