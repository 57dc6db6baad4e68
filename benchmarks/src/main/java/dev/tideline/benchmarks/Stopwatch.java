package dev.tideline.benchmarks;

/** Times a peer. */
final class Stopwatch {
    interface Work {
        void run() throws Exception;
    }

    private Stopwatch() {}

    static double seconds(Work work) throws Exception {
        settle();
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** One side must not wait for the disk to take what the other wrote. */
    static void settle() {
        Programs.run(new ProcessBuilder("sync"));
    }
}
