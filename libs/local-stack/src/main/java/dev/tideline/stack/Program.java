package dev.tideline.stack;

/** What a {@link Child} runs. The program must end when its standard input closes. */
interface Program {
    /** Called before each launch, so it may clear up after the last one. */
    ProcessBuilder prepare();

    boolean isReady(long pid);

    /** Whether it would be slow to hear a request to stop, and loses nothing by being killed. */
    default boolean isBetterKilled() {
        return false;
    }

    /** Whether a start that failed with this output will soon succeed without anyone's help. */
    default boolean isPassing(String output) {
        return false;
    }
}
