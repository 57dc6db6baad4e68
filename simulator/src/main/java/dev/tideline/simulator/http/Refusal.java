package dev.tideline.simulator.http;

/** Ends a call with a reply other than the one that it asked for. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;
    final String contentType;
    final String body;

    public Refusal(int status, String contentType, String body) {
        super("HTTP " + status, null, false, false);
        this.status = status;
        this.contentType = contentType;
        this.body = body;
    }

    public static Refusal page(int status, String title) {
        return new Refusal(
                status,
                "text/html; charset=utf-8",
                "<!DOCTYPE html><html><head><title>" + title + "</title></head><body><h1>" + title
                        + "</h1></body></html>");
    }
}
