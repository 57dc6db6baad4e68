package dev.tideline.stack;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The right to run the stack of a home, and the duty to tell other processes the truth about it. */
final class Ownership {
    private final Home home;
    private final Deque<FileLocks.Held> locks = new ArrayDeque<>();
    private boolean leaving;

    private Ownership(Home home, FileLocks.Held owner) {
        this.home = home;
        locks.push(owner);
        Io.delete(home.stackFile());
        locks.push(FileLocks.exclusive(home.freshLock()));
    }

    static Optional<Ownership> tryTake(Home home) {
        return FileLocks.tryExclusive(home.ownerLock()).map(owner -> new Ownership(home, owner));
    }

    Home home() {
        return home;
    }

    synchronized void announce(StackFile file) {
        if (!leaving) {
            file.write(home);
        }
    }

    synchronized void withdraw() {
        if (!leaving) {
            Io.delete(home.stackFile());
        }
    }

    /** From here on, nobody attaches. */
    synchronized void leave() {
        withdraw();
        leaving = true;
    }

    /** Leaves unless a process is attached. */
    synchronized boolean tryLeave() {
        if (!leaving) {
            FileLocks.tryExclusive(home.usersLock()).ifPresent(users -> {
                locks.push(users);
                leave();
            });
        }
        return leaving;
    }

    synchronized void release() {
        locks.forEach(FileLocks.Held::close);
    }
}
