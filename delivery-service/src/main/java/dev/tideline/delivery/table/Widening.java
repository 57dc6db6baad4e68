package dev.tideline.delivery.table;

import dev.tideline.core.config.ColumnType;
import java.util.Optional;

/** Which changes of type stored values can follow. */
public final class Widening {
    private static final ColumnType NUMBER_AS_DECIMAL = ColumnType.decimal(38, 18);
    private static final ColumnType BIGINT_AS_DECIMAL = ColumnType.decimal(19, 0);

    private Widening() {}

    /** The narrowest type that holds every value of both, if there is one. */
    public static Optional<ColumnType> common(ColumnType one, ColumnType other) {
        if (one.equals(other)) {
            return Optional.of(one);
        }
        if (isTemporal(one) && isTemporal(other)) {
            return Optional.of(ColumnType.TIMESTAMP);
        }
        if (!isNumeric(one) || !isNumeric(other)) {
            return Optional.empty();
        }
        int whole = Math.max(wholeDigits(one), wholeDigits(other));
        int scale = Math.max(asDecimal(one).scale(), asDecimal(other).scale());
        if (whole + scale > ColumnType.GREATEST_PRECISION) {
            return Optional.empty();
        }
        if (one.equals(ColumnType.NUMBER) || other.equals(ColumnType.NUMBER)) {
            return Optional.of(ColumnType.NUMBER);
        }
        ColumnType decimal = ColumnType.decimal(whole + scale, scale);
        boolean bigintHoldsBoth = !one.equals(decimal) && !other.equals(decimal) && decimal.equals(BIGINT_AS_DECIMAL);
        return Optional.of(bigintHoldsBoth ? ColumnType.BIGINT : decimal);
    }

    /** The digits that a numeric type has in Parquet. */
    public static ColumnType asDecimal(ColumnType type) {
        return switch (type.kind()) {
            case BIGINT -> BIGINT_AS_DECIMAL;
            case NUMBER -> NUMBER_AS_DECIMAL;
            default -> type;
        };
    }

    public static boolean isNumeric(ColumnType type) {
        return !type.equals(ColumnType.TEXT) && !isTemporal(type);
    }

    public static int wholeDigits(ColumnType type) {
        return asDecimal(type).precision() - asDecimal(type).scale();
    }

    private static boolean isTemporal(ColumnType type) {
        return type.equals(ColumnType.DATE) || type.equals(ColumnType.TIMESTAMP);
    }
}
