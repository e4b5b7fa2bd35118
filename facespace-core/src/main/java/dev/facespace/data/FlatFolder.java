package dev.facespace.data;

import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FileNames;
import dev.facespace.internal.names.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads people's names from the names of files that lie side by side.
 *
 * <p>A final number may count one person's photos ({@code Ada_2}) or count people ({@code
 * person_2}). Merging two people is the worse mistake, so the number is dropped only on evidence,
 * and the caller is told.
 */
final class FlatFolder {
  private static final Pattern COPY = Pattern.compile("(?i)( - | )copy( \\(?\\d+\\)?)?$");
  private static final Pattern NUMBERED =
      Pattern.compile("(.*[^ _.-])(?:[ _.-]+0*(\\d{1,4})| ?\\(0*(\\d{1,4})\\))");

  /** As in LFW: two or more words and four digits. */
  private static final Pattern FULL_NAME_AND_SERIAL =
      Pattern.compile("\\p{Lu}\\p{Ll}*(_\\p{Lu}[\\p{L}-]*)+_0\\d{3}");

  /** Words that name nobody, so that a number after them is what tells people apart. */
  private static final Pattern NOBODY =
      Pattern.compile(
          "(?i)(.*[ _-])?(person|people|subject|subj|user|student|pupil|teacher|employee|emp|staff"
              + "|member|guest|visitor|patient|participant|customer|player|actor|man|woman|male"
              + "|female|boy|girl|child|face|id|unknown|stranger|class|obj|object|img|image|dsc"
              + "|photo|picture|pic|scan|frame|untitled|download|test|[a-z])|\\P{L}*");

  private final Set<String> stems = new HashSet<>();
  private final Map<String, Set<String>> basesByNumber = new HashMap<>();
  private final Set<String> people = new HashSet<>();

  private FlatFolder(List<String> all, Set<String> subfolders) {
    stems.addAll(all);
    stems.addAll(subfolders);
    for (String stem : all) {
      Matcher parts = NUMBERED.matcher(stem);
      if (parts.matches() && !NOBODY.matcher(parts.group(1)).matches()) {
        String base = parts.group(1);
        boolean bracketed = parts.group(3) != null;
        basesByNumber
            .computeIfAbsent(parts.group(bracketed ? 3 : 2), n -> new HashSet<>())
            .add(base);
        if (bracketed || stems.contains(base) || FULL_NAME_AND_SERIAL.matcher(stem).matches()) {
          people.add(base);
        }
      }
    }
    // Counting that starts again under another name is counting photos.
    basesByNumber.values().stream().filter(bases -> bases.size() > 1).forEach(people::addAll);
  }

  /** Labels the files, beside which lie folders for the people named. */
  static List<Labelled> label(List<Path> files, Set<String> subfolders, Consumer<String> notes) {
    List<String> stems = files.stream().map(file -> stem(FileNames.of(file))).toList();
    FlatFolder folder = new FlatFolder(stems, subfolders);
    List<Labelled> labelled = new ArrayList<>();
    List<String> shortened = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      String name = folder.person(stems.get(i));
      labelled.add(Source.labelled(files.get(i), name));
      if (!name.equals(stems.get(i))) {
        shortened.add(FileNames.of(files.get(i)) + " shows " + name);
      }
    }
    if (!shortened.isEmpty()) {
      notes.accept(
          ("A final number is taken to count a person's photos in %s of the file names: %s."
                  + " If it tells people apart, give each a folder.")
              .formatted(shortened.size(), shortened.get(0)));
    }
    return labelled;
  }

  private String person(String stem) {
    Matcher parts = NUMBERED.matcher(stem);
    return parts.matches() && people.contains(parts.group(1)) ? parts.group(1) : stem;
  }

  /**
   * The name without its extension, which in {@code subject01.happy} is the word "happy". That word
   * also goes from {@code subject01.happy.png}, but {@code ada.byron.png} keeps its surname.
   */
  private static String stem(String fileName) {
    String stem =
        FileKinds.hasExtension(fileName)
            ? FileKinds.withoutExtension(FileKinds.withoutExtension(fileName))
                .replaceFirst("(?<=\\p{L}\\d{1,9})\\.\\p{Ll}+$", "")
            : fileName.replaceFirst("\\.[\\p{Ll}\\d]+$", "");
    return Names.tidy(COPY.matcher(stem).replaceFirst(""));
  }
}
