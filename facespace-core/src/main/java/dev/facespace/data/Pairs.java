package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.Sheet;
import dev.facespace.internal.csv.Sheet.Row;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FileNames;
import dev.facespace.internal.names.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads pairs in the format of Labeled Faces in the Wild (Huang et al. 2007). A row is {@code name
 * i j} for two photos of one person, or {@code name i other j} for two people. A first row {@code
 * folds n} says that each fold has n pairs of each kind; {@code n} alone, or no such row, means one
 * fold. Further columns are passed over.
 */
public final class Pairs {
  /** A whole number, which pandas writes as 7.0 in a column that has gaps. */
  private static final String NUMBER = "(\\d{1,9})(?:\\.0)?";

  /** A stray comma, or further columns. */
  private static final String REST = "(?s:,?|,?\t.*)";

  private static final Pattern COUNTS =
      Pattern.compile("(\\d{1,9}),?|(\\d{1,6})\t+" + NUMBER + REST);
  private static final Pattern ONE_PERSON =
      Pattern.compile("([^\t]+)\t+" + NUMBER + "\t+" + NUMBER + REST);
  private static final Pattern TWO_PEOPLE =
      Pattern.compile("([^\t]+)\t+" + NUMBER + "\t+([^\t]+)\t" + NUMBER + REST);
  private static final Pattern NUMBERED = Pattern.compile("(.*?)[ _.(-]*(\\d{1,9})\\)?");

  private final Path source;
  private final Map<String, Path> photos = new HashMap<>();
  private final Set<String> people = new HashSet<>();
  private final List<Pair> pairs = new ArrayList<>();
  private long promised;
  private long foldSize = Long.MAX_VALUE;

  private Pairs(Path source) {
    this.source = source;
    for (Labelled photo : Source.read(source)) {
      Matcher parts = NUMBERED.matcher(FileKinds.withoutExtension(FileNames.of(photo.file())));
      people.add(plain(photo.name()));
      if (parts.matches()) {
        photos.putIfAbsent(key(parts.group(1), parts.group(2)), photo.file());
        photos.putIfAbsent(key(photo.name(), parts.group(2)), photo.file());
      }
    }
  }

  /**
   * The pairs in the file's order. Photo 5 of Ada is the one in the source whose file name ends in
   * that number, such as {@code Ada/Ada_0005.jpg} or {@code Ada/5.pgm}. A photo that is not there
   * gets the former path.
   */
  public static List<Pair> read(Path pairsFile, Path source) {
    Sheet sheet = Sheet.read(pairsFile);
    Pairs reader = new Pairs(source);
    sheet.forEachFrom(1, row -> reader.add(sheet, row));
    if (reader.pairs.isEmpty()) {
      throw new FacespaceException(
          pairsFile + " holds no pairs. Write each as \"name 1 2\" or \"name 1 other 2\".");
    }
    if (reader.promised > 0 && reader.promised != reader.pairs.size()) {
      throw new FacespaceException(
          "%s has %s pairs, but its first row promises %s. Correct that row, or copy the file again."
              .formatted(pairsFile, reader.pairs.size(), reader.promised));
    }
    return List.copyOf(reader.pairs);
  }

  private void add(Sheet sheet, Row row) {
    String cells = String.join("\t", row.cells()).strip();
    String words = cells.replaceAll("\\h+", "\t"); // Spaces typed in place of tabs.
    if (addPair(cells) || addPair(words)) {
      return;
    }
    Matcher counts = COUNTS.matcher(words);
    boolean started = promised > 0 || !pairs.isEmpty();
    if (!started && counts.matches() && Long.parseLong(each(counts)) > 0) {
      foldSize = 2 * Long.parseLong(each(counts));
      promised = foldSize * (counts.group(2) == null ? 1 : Long.parseLong(counts.group(2)));
    } else if (started || isMeantAsPair(words)) {
      throw sheet.fault(
          row.number(),
          Sheet.quoted(words) + " is not a pair. Write \"name 1 2\" or \"name 1 other 2\".");
    }
  }

  private static String each(Matcher counts) {
    return Objects.requireNonNullElse(counts.group(1), counts.group(3));
  }

  /** Tells a faulty first pair from a title or a header. */
  private boolean isMeantAsPair(String words) {
    return words.matches("[^\t]+\t\\d+(\t[^\t]+){0,2}")
        || (people.contains(plain(words.split("\t", 2)[0])) && words.matches(".*\t\\d+(\t.*)?"));
  }

  /** Adds the pair in a line of cells, if it holds one. */
  private boolean addPair(String line) {
    Matcher two = TWO_PEOPLE.matcher(line);
    Matcher one = ONE_PERSON.matcher(line);
    // In "Ada 1 2 1", the 2 is a photo and the last column a label, unless people have numbers.
    if (two.matches()
        && (!one.matches() || two.group(1).matches(NUMBER) || people.contains(two.group(3)))) {
      return addPair(two.group(1), two.group(2), two.group(3), two.group(4));
    }
    return one.matches() && addPair(one.group(1), one.group(2), one.group(1), one.group(3));
  }

  private boolean addPair(String name, String number, String other, String otherNumber) {
    boolean same = plain(name).equals(plain(other));
    int fold = (int) (pairs.size() / foldSize);
    return pairs.add(new Pair(photo(name, number), photo(other, otherNumber), same, fold));
  }

  private Path photo(String name, String number) {
    Path found = photos.get(key(name, number));
    if (found != null) {
      return found;
    }
    String person = Names.toFileName(name);
    return source
        .resolve(person)
        .resolve(String.format(Locale.ROOT, "%s_%04d.jpg", person, Integer.parseInt(number)));
  }

  private static String key(String name, String number) {
    return plain(name) + "/" + Integer.parseInt(number);
  }

  private static String plain(String name) {
    return Names.tidy(name.replace('_', ' '));
  }
}
