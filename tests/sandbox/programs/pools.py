"""Uses one kind of pool, or of state that processes share, and prints `done` if it worked."""

import concurrent.futures
import multiprocessing
import multiprocessing.pool
import os
import socket
import subprocess
from multiprocessing import shared_memory


def add_one(lock, total, queue, pipe):
    with lock:
        total.value += 1
    queue.put(1)
    pipe.send(1)


def maps(pool):
    with pool:
        return sum(pool.map(abs, range(-9, 0))) == 45


def shares(method):
    context = multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    lock, total, queue = context.Lock(), context.Value("i", 0), context.Queue()
    workers = [context.Process(target=add_one, args=(lock, total, queue, theirs)) for _ in range(2)]
    for worker in workers:
        worker.start()
    received = sum(queue.get() + ours.recv() for _ in workers)
    for worker in workers:
        worker.join()
    return (received, total.value) == (4, 2)


def manages():
    with multiprocessing.Manager() as manager:
        return manager.list([7])[0] == 7


def terminates():
    child = subprocess.Popen(["sleep", "20"])
    child.terminate()
    return child.wait() == -15


def leave(name):
    """Creates a block that must not be there yet, and does not remove it."""
    import _posixshmem

    return _posixshmem.shm_open(name, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600) > 0


def fill(count):
    blocks = [shared_memory.SharedMemory(create=True, size=512 << 10) for _ in range(int(count))]
    for block in blocks:
        block.buf[:] = bytes(block.size)
    os._exit(0)


def connects(path):
    """Tries the path itself, and a link to it in the scratch folder."""
    os.symlink(path, "link")
    return any(socket.socket(socket.AF_UNIX).connect_ex(name) == 0 for name in (path, "link"))


def signals(target):
    os.kill(os.getppid() if target == "parent" else int(target), 0)
    return True


ACTS = {
    "pool": lambda method: maps(multiprocessing.get_context(method).Pool(2)),
    "thread-pool": lambda: maps(multiprocessing.pool.ThreadPool(2)),
    "thread-executor": lambda: maps(concurrent.futures.ThreadPoolExecutor()),
    "process-executor": lambda: maps(concurrent.futures.ProcessPoolExecutor(2)),
    "cores": lambda count: os.cpu_count() == int(count) == int(os.environ["OMP_NUM_THREADS"]),
    "share": shares,
    "manager": manages,
    "terminate": terminates,
    "leave": leave,
    "fill": fill,
    "connect": connects,
    "signal": signals,
}

if __name__ == "__main__":
    act, *arguments = input().split()
    try:
        print("done" if ACTS[act](*arguments) else "denied")
    except PermissionError:
        print("denied")
