package dev.tideline.extractor.pod;

/** The passwords that a pod has refused, known to every replica. An account has one try under way at a time. */
public interface Refusals {
    /** Runs the try, unless the password was refused too recently or too often, and remembers how it went. */
    void attempt(String account, String password, Runnable login);

    /** Runs the try whatever went before. */
    void insist(String account, String password, Runnable login);

    /**
     * Notes a refusal in the middle of other work.
     *
     * @param first runs once no new try can begin
     */
    void remember(String account, String password, Runnable first);
}
