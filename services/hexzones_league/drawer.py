"""The child process that pairs one round: `Format.pair`, pickled on its input and its output."""

import pickle
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    rules, free = pickle.load(sys.stdin.buffer)
    pickle.dump(rules.pair(free), sys.stdout.buffer)


if __name__ == "__main__":
    main()
