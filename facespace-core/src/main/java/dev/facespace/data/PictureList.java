package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.Sheet;
import dev.facespace.internal.csv.Sheet.Row;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FileNames;
import dev.facespace.internal.names.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A CSV list of pictures and names: with a header, or OpenCV's {@code path;label} without one. */
final class PictureList {
  /** The headings that may stand for each column, the surest first. */
  private static final List<String> FILE_HEADINGS =
      List.of("file", "filename", "filepath", "path", "imagepath", "picture", "image", "photo");

  private static final List<String> NAME_HEADINGS =
      List.of("name", "label", "person", "subject", "identity", "class");

  /** Where the entries start and which columns matter. Without a header there are no headings. */
  private record Layout(long firstRow, List<String> headings, int file, int name) {}

  private final Sheet sheet;
  private final FileNames files = new FileNames();

  PictureList(Sheet sheet) {
    this.sheet = sheet;
  }

  /** Whether any of the first rows names a picture file, or heads a column "file". */
  boolean isList() {
    return sheet.head().stream()
        .anyMatch(row -> row.headings().contains("file") || fileColumn(row).isPresent());
  }

  List<Labelled> read() {
    Layout layout = layout();
    List<Labelled> entries = new ArrayList<>();
    sheet.forEachFrom(
        layout.firstRow(),
        row -> {
          boolean remark = row.filled().size() == 1 && row.cell(layout.name()).isEmpty();
          boolean header = FILE_HEADINGS.contains(row.cell(layout.file()).toLowerCase(Locale.ROOT));
          if (!header && !(remark && fileColumn(row).isEmpty())) {
            entries.add(entry(row, layout));
          }
        });
    return entries;
  }

  private Labelled entry(Row row, Layout layout) {
    List<String> headings = layout.headings();
    sheet.checkWidth(row, Math.max(headings.size(), Math.max(layout.file(), layout.name()) + 1));
    if (row.cell(layout.file()).isEmpty()) {
      throw sheet.fault(row.number(), "the file is missing. Fill it in, or remove the row.");
    }
    Map<String, String> others = new HashMap<>();
    for (int column = 0; column < headings.size(); column++) {
      if (column != layout.file() && column != layout.name() && !headings.get(column).isEmpty()) {
        others.putIfAbsent(headings.get(column), Names.tidy(row.cell(column)));
      }
    }
    return new Labelled(resolve(row.cell(layout.file())), sheet.name(row, layout.name()), others);
  }

  private Layout layout() {
    List<Row> head = sheet.head();
    for (Row row : head) {
      Optional<Integer> file = column(row, FILE_HEADINGS);
      Optional<Integer> name = column(row, NAME_HEADINGS);
      if (file.isPresent() && name.isPresent()) {
        return new Layout(row.number() + 1, row.headings(), file.get(), name.get());
      }
      if (file.isPresent() && row.filled().size() > 1 && fileColumn(row).isEmpty()) {
        throw notAList(); // Its other column may be a view or a date, and not a name.
      }
      Optional<Integer> path = fileColumn(row);
      if (path.isPresent()) {
        return withoutHeader(head, row, path.get());
      }
    }
    throw notAList();
  }

  /** Two columns explain themselves, also under headings in another language. */
  private Layout withoutHeader(List<Row> head, Row first, int file) {
    List<Integer> others =
        head.stream()
            .filter(row -> row.number() >= first.number())
            .flatMap(row -> columns(row).filter(c -> c != file && !row.cell(c).isEmpty()).boxed())
            .distinct()
            .toList();
    if (others.size() != 1) {
      throw notAList();
    }
    return new Layout(first.number(), List.of(), file, others.get(0));
  }

  private FacespaceException notAList() {
    return new FacespaceException(
        sheet.file()
            + " is not a list of pictures and names. Head two of its columns \"file\" and"
            + " \"name\", or write each row as path;label.");
  }

  private Optional<Integer> column(Row row, List<String> wanted) {
    List<String> words = row.headings().stream().map(h -> h.replaceAll("[ _#-]", "")).toList();
    Optional<String> heading = wanted.stream().filter(words::contains).findFirst();
    if (heading.isPresent() && words.indexOf(heading.get()) != words.lastIndexOf(heading.get())) {
      throw sheet.fault(
          row.number(), "two columns are headed \"" + heading.get() + "\". Rename one.");
    }
    return heading.map(words::indexOf);
  }

  private Optional<Integer> fileColumn(Row row) {
    return columns(row).filter(column -> isPath(row.cell(column))).boxed().findFirst();
  }

  private boolean isPath(String cell) {
    return FileKinds.hasExtension(cell)
        || (cell.chars().anyMatch(Character::isLetter) && isPictureOnDisk(resolve(cell)));
  }

  private static boolean isPictureOnDisk(Path file) {
    return Files.isRegularFile(file) && FileKinds.isPicture(file);
  }

  private Path resolve(String written) {
    return files.resolve(sheet.file().resolveSibling(""), written);
  }

  private static IntStream columns(Row row) {
    return IntStream.range(0, row.cells().size());
  }
}
