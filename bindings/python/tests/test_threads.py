"""Threads and Ctrl-C. Each endless call here would hang the test if it held the GIL or ran on."""

import contextlib
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lifebits
from lifebits import World

ENDLESS = 10**18
RESTLESS = "B34/S34"


@contextlib.contextmanager
def interrupted():
    timer = threading.Timer(0.1, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    # A process that starts in the background ignores the signal.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("shape", [(300, 300), (2000, 9, 9)])
def test_ctrl_c_leaves_an_array_as_it_was(shape):
    cells = np.random.default_rng(0).integers(2, size=shape, dtype=np.uint8)
    before = cells.copy()
    for out in None, cells:
        with interrupted():
            lifebits.step(cells, ENDLESS, out=out)
        with interrupted():
            lifebits.step(cells, ENDLESS, out=out, where=cells, alpha=0.5)
        with interrupted():
            lifebits.step(cells, ENDLESS, out=out, rule="345/2/4")
    with interrupted():
        lifebits.count_wrong(cells, cells, ENDLESS)
    for record in lifebits.trajectory, lifebits.populations:
        with interrupted():
            record(cells, ENDLESS, every=ENDLESS)
    assert np.array_equal(cells, before)


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3"])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
@pytest.mark.parametrize("shape", [(3000, 3000), (20_000, 20, 20)])
def test_ctrl_c_late_in_a_step_in_place_leaves_the_array_as_it_was(shape, dtype, rule):
    cells = np.random.default_rng(0).integers(2, size=shape, dtype=np.uint8).astype(dtype)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    raised = 0
    for microseconds in range(100, 20_000, 1000):
        before = cells.copy()
        try:
            signal.setitimer(signal.ITIMER_REAL, microseconds / 1e6)
            lifebits.step(cells, out=cells, rule=rule)
            signal.setitimer(signal.ITIMER_REAL, 0)
        except KeyboardInterrupt as error:
            if error.__traceback__.tb_next:
                raised += 1
                assert np.array_equal(cells, before)
    signal.signal(signal.SIGALRM, previous)
    assert raised > 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_that_is_forked_while_a_world_is_in_use_gets_an_error(tmp_path):
    world, path = World.soup(20000, 20000), tmp_path / "a.lif.gz"
    statuses = []

    def fork():
        # The save holds the world from before its draft appears until Ctrl-C.
        while not list(tmp_path.iterdir()):
            pass
        if child := os.fork():
            statuses.append(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            return
        signal.alarm(60)
        try:
            world.step()
        except RuntimeError as error:
            os._exit(7 if "forked" in str(error) else 1)
        finally:
            os._exit(1)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=fork).start()
        world.save(path)
    signal.signal(signal.SIGINT, previous)
    assert statuses == [7]


@pytest.mark.parametrize("method", [World.step, World.step_until_stable])
@pytest.mark.parametrize(
    ("edges", "engine"), [("torus", "auto"), ("unbounded", "auto"), ("unbounded", "hash")]
)
def test_ctrl_c_leaves_a_world_at_a_whole_generation(method, edges, engine):
    world = World.soup(200, 200, rule=RESTLESS, edges=edges, engine=engine)
    expected = world.copy()
    with interrupted():
        method(world, ENDLESS)
    expected.step(world.generation)
    assert world == expected and world.generation > 0


def test_ctrl_c_stops_a_paste_and_an_animation_and_leaves_nothing(tmp_path):
    source, world = World.soup(16000, 16000, edges="unbounded"), World()
    with interrupted():
        world.paste(source, 1, 1)
    with interrupted():
        World.soup(200, 200, rule=RESTLESS).animate(tmp_path / "a.gif", ENDLESS)
    assert world.population == 0 and not list(tmp_path.iterdir())


def test_ctrl_c_stops_a_census_and_an_analysis():
    with interrupted():
        lifebits.census(2**60)
    with interrupted():
        World.soup(500, 500, rule="B2/S").analyse(2**50)


def test_ctrl_c_stops_a_load_that_waits():
    reader, writer = os.pipe()
    with interrupted():
        World.load(f"/dev/fd/{reader}")
    os.close(reader)
    os.close(writer)


def test_ctrl_c_stops_a_save_and_keeps_the_old_file(tmp_path):
    world, path = World.soup(20000, 20000), tmp_path / "a.lif.gz"
    path.write_text("old")
    with interrupted():
        world.save(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_signal_handler_may_look_at_the_world():
    world, seen = World.soup(200, 200, rule=RESTLESS, edges="torus"), []

    def look(*_):
        seen.append(world.generation)
        raise KeyboardInterrupt

    with interrupted():
        signal.signal(signal.SIGINT, look)
        world.step(ENDLESS)
    assert seen == [world.generation]


def test_threads_share_worlds():
    first, second, expected = (World.soup(300, 300, rule=RESTLESS, edges="torus") for _ in range(3))

    def work(pair):
        for _ in range(100):
            pair[0].step(7)
            assert pair[0].population > 0 and (pair[0] == pair[1]) in (True, False)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [(first, second), (second, first)] * 2))
    expected.step(1400)
    assert first == second == expected and first.generation == 1400


def test_threads_step_their_own_parts_of_one_array():
    cells = np.stack([lifebits.soup(500, 500, seed) for seed in range(4)])
    expected = lifebits.step(cells, 500)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda board: lifebits.step(board, 500, out=board), cells))
    assert np.array_equal(cells, expected)
