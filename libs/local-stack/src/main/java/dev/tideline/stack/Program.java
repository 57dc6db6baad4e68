package dev.tideline.stack;

/** What a {@link Child} runs. The program must end when its standard input closes. */
interface Program {
    /** Called before each launch, so it may clear up after the last one. */
    ProcessBuilder prepare();

    boolean isReady(long pid);

    /** Whether a start that failed with this output will soon succeed without anyone's help. */
    default boolean isPassing(String output) {
        return false;
    }
}
