package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.draw.ContactSheet;
import dev.facespace.internal.names.Names;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes an album's groups into a folder. Writing there again replaces what was written before, so
 * that the folder follows corrections; any other file in it is left alone. Not thread-safe.
 */
public final class Export {
  /** What is written for each group. */
  public enum Form {
    /** A picture of its faces with their numbers; several for a large group. */
    SHEETS,
    /** A folder of symbolic links to its photos. */
    LINKS,
    /** A folder of copies of its photos. */
    COPIES
  }

  /** A face on a sheet, in pixels: large enough to be recognised at a glance. */
  private static final int SIDE = 112;

  /** With 200 faces, that makes a sheet as wide as a laptop's screen and a few screens long. */
  private static final int COLUMNS = 10;

  /** A large group gets several sheets, so that memory stays flat. */
  private static final int FACES_A_SHEET = 200;

  /** The faces shown for either side of a question. With a gap, a row is seven faces wide. */
  private static final int FACES_A_SIDE = 3;

  private final Form form;
  private final Path folder;
  private final List<Path> albums;

  private Export(Form form, Path folder, List<Path> albums) {
    this.albums = albums;
    this.form = form;
    this.folder = folder;
  }

  /**
   * Chooses the folder, which need not exist yet.
   *
   * @param albums the folders of the photos
   * @throws FacespaceException if it lies in one of them, where it would be read as photos
   */
  public static Export to(Path folder, Form form, List<Path> albums) {
    Path real = Album.asFarAsItExists(folder);
    for (Path album : albums) {
      if (real.startsWith(Album.asFarAsItExists(album))) {
        throw new FacespaceException(
            "%s lies within the album %s, which is never written to. Choose a folder outside it."
                .formatted(folder, album));
      }
    }
    return new Export(form, real, albums.stream().map(Album::asFarAsItExists).toList());
  }

  /**
   * Writes the groups of these faces, and the people among them who have only one face. While an
   * album's photos are out of reach, it writes and removes nothing.
   *
   * @param listener hears of progress, and of photos that can no longer be read
   */
  public void write(List<Sighting> faces, Intake.Listener listener) {
    for (Path album : albums) {
      if (isAbsent(album, faces)) {
        String message = "%s is left as it was, since the photos of %s are out of reach.";
        listener.note(new Intake.Note(album, Intake.Kind.FAILED, message.formatted(folder, album)));
        return;
      }
    }
    Map<String, List<Sighting>> people = byTitle(faces);
    try (ExportManifest manifest =
        new ExportManifest(folder, form == Form.SHEETS ? "sheets" : "photos")) {
      int done = 0;
      for (Map.Entry<String, List<Sighting>> person : people.entrySet()) {
        listener.report("Writing groups", done++, people.size());
        if (form == Form.SHEETS) {
          writeSheets(manifest, person.getKey(), Group.distinct(person.getValue()), listener);
        } else {
          writePhotos(manifest, person.getKey(), person.getValue(), listener);
        }
      }
      manifest.removeLeftovers();
    } catch (IOException e) {
      throw FacespaceException.writing(folder, e);
    }
  }

  /** Writes {@code suggestions.jpg}: a row for each question, with a few faces of either side. */
  public static void sheet(List<Suggestion> questions, Path folder, List<Path> albums) {
    Size cell = new Size(SIDE, SIDE);
    Image blank = Canvas.blank(cell, Canvas.WHITE).toImage();
    List<Optional<Sighting>> cells = new ArrayList<>();
    for (Suggestion question : questions) {
      for (int i = 0; i <= 2 * FACES_A_SIDE; i++) {
        cells.add(
            i <= FACES_A_SIDE
                ? question.faces().stream().limit(FACES_A_SIDE).skip(i).findFirst()
                : question.others().stream().skip(i - FACES_A_SIDE - 1L).findFirst());
      }
    }
    try (ExportManifest manifest =
        new ExportManifest(to(folder, Form.SHEETS, albums).folder, "suggestions")) {
      if (!cells.isEmpty()) {
        List<Image> pictures =
            Parallel.map(cells, face -> face.map(one -> Album.thumbnail(one, SIDE)).orElse(blank));
        List<String> captions =
            cells.stream()
                .map(face -> face.map(one -> Long.toString(one.id())).orElse(""))
                .toList();
        manifest.bytes(
            Path.of("suggestions.jpg"),
            ContactSheet.of(pictures, captions, cell, 2 * FACES_A_SIDE + 1).toJpeg(90));
      }
      manifest.removeLeftovers();
    } catch (IOException e) {
      throw FacespaceException.writing(folder, e);
    }
  }

  private static boolean isAbsent(Path album, List<Sighting> faces) {
    List<Path> own = faces.stream().map(Sighting::file).filter(f -> f.startsWith(album)).toList();
    return !own.isEmpty() && own.stream().noneMatch(Files::isReadable);
  }

  /** Each person's faces, under a file name that is theirs alone also where case is ignored. */
  private Map<String, List<Sighting>> byTitle(List<Sighting> faces) {
    List<Group> groups = new ArrayList<>(Group.of(faces));
    faces.stream()
        .filter(face -> face.group().isEmpty() && face.name().isPresent())
        .collect(Collectors.groupingBy(Sighting::name, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, own) -> groups.add(new Group(0, name, own)));
    Map<String, List<Sighting>> people = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (Group group : groups) {
      String stem = group.name().map(Names::toFileName).orElse("group-" + group.number());
      String title = stem;
      for (int copy = 2;
          !taken.add(title.toLowerCase(Locale.ROOT)) || albums.contains(folder.resolve(title));
          copy++) {
        title = stem + "~" + copy;
      }
      people.put(title, group.faces());
    }
    return people;
  }

  private static void writeSheets(
      ExportManifest manifest, String title, List<Sighting> faces, Intake.Listener listener)
      throws IOException {
    for (int from = 0; from < faces.size(); from += FACES_A_SHEET) {
      List<Image> pictures = new ArrayList<>();
      List<String> captions = new ArrayList<>();
      Attempt.each(
          faces.subList(from, Math.min(from + FACES_A_SHEET, faces.size())),
          face -> Album.thumbnail(face, SIDE),
          (face, picture) -> {
            pictures.add(picture);
            captions.add(Long.toString(face.id()));
          },
          (face, failure) -> listener.failed(face.file(), failure),
          "",
          Progress.NONE);
      if (!pictures.isEmpty()) {
        byte[] jpeg = ContactSheet.of(pictures, captions, new Size(SIDE, SIDE), COLUMNS).toJpeg(90);
        String page = from == 0 ? "" : " page " + (from / FACES_A_SHEET + 1);
        manifest.bytes(Path.of(title + page + ".jpg"), jpeg);
      }
    }
  }

  private void writePhotos(
      ExportManifest manifest, String title, List<Sighting> faces, Intake.Listener listener)
      throws IOException {
    for (Path photo : faces.stream().map(Sighting::file).distinct().sorted().toList()) {
      Path name = Path.of(title).resolve(photo.getFileName());
      if (!Files.isReadable(photo)) {
        String message = photo + " can no longer be read. Update the album.";
        listener.failed(photo, new FacespaceException(message, Hint.UPDATE_ALBUM));
      } else if (form == Form.LINKS) {
        manifest.link(name, photo);
      } else {
        manifest.copy(name, photo);
      }
    }
  }
}
