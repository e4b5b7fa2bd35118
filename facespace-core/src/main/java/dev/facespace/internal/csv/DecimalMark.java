package dev.facespace.internal.csv;

import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** The two ways to write a number. The other mark, a space or an apostrophe may group thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char mark;
  private final Pattern number;
  private final Pattern grouping;

  DecimalMark(char mark, char other) {
    this.mark = mark;
    String group = "[" + other + "\\h'’]";
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:" + group + "\\d{3}){1,6})";
    grouping = Pattern.compile(group);
    number =
        Pattern.compile(
            "[-+−]?(?:%s(?:[%s]\\d*)?|[%s]\\d+)(?:[eE][-+−]?\\d+)?".formatted(whole, mark, mark));
  }

  public OptionalDouble parse(String cell) {
    if (!number.matcher(cell).matches()) {
      return OptionalDouble.empty();
    }
    String plain = grouping.matcher(cell).replaceAll("").replace(mark, '.').replace('−', '-');
    return OptionalDouble.of(Double.parseDouble(plain));
  }

  public static boolean isNumber(String cell) {
    return POINT.parse(cell).isPresent() || COMMA.parse(cell).isPresent();
  }
}
