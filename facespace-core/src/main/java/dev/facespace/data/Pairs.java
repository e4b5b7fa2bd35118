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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads pairs in the format of Labeled Faces in the Wild (Huang et al. 2007). A row is {@code name
 * i j} for two photos of one person, or {@code name i other j} for two people. A first row {@code
 * folds n} says that each fold has n pairs of each kind; {@code n} alone, or no such row, means one
 * fold.
 */
public final class Pairs {
  private static final Pattern COUNTS = Pattern.compile("(?:(\\d{1,6})\t)?(\\d{1,9})");
  private static final Pattern PAIR =
      Pattern.compile("([^\t]+)\t(\\d{1,9})\t(?:([^\t]+)\t)?(\\d{1,9})");
  private static final Pattern NUMBERED = Pattern.compile("(.*?)[ _.(-]*(\\d{1,9})\\)?");

  private final Path source;
  private final Map<String, Path> photos = new HashMap<>();
  private final List<Pair> pairs = new ArrayList<>();
  private long promised;
  private long foldSize = Long.MAX_VALUE;

  private Pairs(Path source) {
    this.source = source;
    for (Labelled photo : Source.read(source)) {
      Matcher parts = NUMBERED.matcher(FileKinds.withoutExtension(FileNames.of(photo.file())));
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
    String line = String.join("\t", row.filled());
    if (!PAIR.matcher(line).matches()) {
      line = line.replaceAll("\\h+", "\t"); // Spaces typed in place of tabs.
    }
    Matcher pair = PAIR.matcher(line);
    Matcher counts = COUNTS.matcher(line);
    boolean started = promised > 0 || !pairs.isEmpty();
    if (pair.matches()) {
      String other = pair.group(3) == null ? pair.group(1) : pair.group(3);
      pairs.add(
          new Pair(
              photo(pair.group(1), pair.group(2)),
              photo(other, pair.group(4)),
              key(other, "0").equals(key(pair.group(1), "0")),
              (int) (pairs.size() / foldSize)));
    } else if (!started && counts.matches() && Long.parseLong(counts.group(2)) > 0) {
      foldSize = 2 * Long.parseLong(counts.group(2));
      promised = foldSize * (counts.group(1) == null ? 1 : Long.parseLong(counts.group(1)));
    } else if (started || line.matches("[^\t]+\t\\d+(\t[^\t]+){0,2}")) {
      throw sheet.fault(
          row.number(),
          Sheet.quoted(line) + " is not a pair. Write \"name 1 2\" or \"name 1 other 2\".");
    }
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
    return Names.tidy(name.replace('_', ' ')) + "/" + Integer.parseInt(number);
  }
}
