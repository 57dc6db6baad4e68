package dev.tideline.extractor.pod;

import dev.tideline.core.ErrorCode;
import dev.tideline.core.Failure;
import java.util.stream.Collectors;

/** Fusion took the call and refused it. */
public final class SoapFault extends Failure {
    private static final long serialVersionUID = 1L;

    private final String kind;

    private SoapFault(ErrorCode code, String message, String kind) {
        super(code, message);
        this.kind = kind;
    }

    static Failure of(String operation, Xml fault) {
        String text = fault.textOf("faultstring");
        String kind = fault.textOf("faultcode") + " " + text + " "
                + fault.descendants().map(Xml::name).collect(Collectors.joining(" "));
        if (kind.contains("FailedAuthentication")) {
            return new TurnedAway(ErrorCode.SOURCE_LOGIN_REFUSED, "Fusion refused the user name or password.", null);
        }
        ErrorCode code =
                kind.contains("RuntimeServiceException") ? ErrorCode.SOURCE_UNREACHABLE : ErrorCode.SOURCE_REFUSED;
        return new SoapFault(code, "Fusion refused " + operation + ": " + text, kind);
    }

    boolean is(String exception) {
        return kind.contains(exception);
    }
}
