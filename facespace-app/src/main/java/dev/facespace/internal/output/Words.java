package dev.facespace.internal.output;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.internal.Text;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Numbers and things in words, for the text format. */
public final class Words {
  private Words() {}

  public static String count(long count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }

  public static String faces(long count) {
    return count(count, "face", "faces");
  }

  public static String components(long count) {
    return count(count, "component", "components");
  }

  /** A number that is given twice counts once. */
  public static String faces(List<Long> numbers) {
    return faces(numbers.stream().distinct().count());
  }

  /** Such as "200 faces of 40 people". */
  public static String census(List<Person> people) {
    long faces = people.stream().mapToLong(Person::faces).sum();
    return faces(faces) + " of " + count(people.size(), "person", "people");
  }

  public static String chance(double strangerChance) {
    return strangerChance < 1e-6
        ? "stranger's chance under 0.0001%"
        : "stranger's chance " + Text.rounded(100 * strangerChance, 2) + "%";
  }

  public static String box(Box box) {
    return String.format(
        Locale.ROOT, "[%.0f,%.0f %.0fx%.0f]", box.x(), box.y(), box.width(), box.height());
  }

  /** A face's file, and where it lies in that. */
  public static String place(Object file, Face face) {
    return file + " " + box(face.box());
  }

  /** The verdict, then the candidates with their scores. */
  public static String identification(Identification found) {
    String candidates =
        found.candidates().stream()
            .map(candidate -> candidate.name() + " " + Text.rounded(candidate.score(), 3))
            .collect(Collectors.joining(", "));
    OptionalDouble chance = found.strangerChance();
    boolean judged = chance.isPresent() && found.verdict() != Verdict.NOT_A_FACE;
    return found.name().orElse(found.verdict().toString())
        + found.view().map(view -> ", view " + view).orElse("")
        + "  ("
        + (judged ? chance(chance.orElseThrow()) + "; " : "")
        + (candidates.isEmpty() ? "nobody is enrolled" : "nearest: " + candidates)
        + ")";
  }

  /** Rows of cells as lines, with the first column to the left and the others to the right. */
  public static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    rows.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
    StringJoiner lines = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(row.get(0));
      line.append(" ".repeat(widths[0] - row.get(0).length()));
      for (int i = 1; i < widths.length; i++) {
        line.append(" ".repeat(2 + widths[i] - row.get(i).length())).append(row.get(i));
      }
      lines.add(line);
    }
    return lines.toString();
  }
}
