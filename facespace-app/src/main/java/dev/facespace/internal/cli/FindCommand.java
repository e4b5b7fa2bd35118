package dev.facespace.internal.cli;

import dev.facespace.album.Days;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.internal.files.FileKinds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "find",
    description =
        "List an album's photos and videos of people, by name or by an example, oldest first.",
    footer = {
      "%nExamples:",
      "  facespace find Pictures/ Ada",
      "  facespace find Pictures/ Ada Grace --from 2019 --to 2020-06",
      "  facespace find people.faces --like ada.jpg --format json"
    })
final class FindCommand extends AlbumCommand.OnAlbum {
  @Parameters(
      index = "1..*",
      arity = "0..*",
      paramLabel = "NAME",
      description = "Who must all show.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "DATE",
      description = "The first year, month or day: 2019, 2019-07 or 2019-07-21.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "DATE", description = "The last one.")
  private @Nullable String to;

  @Option(names = "--like", paramLabel = "PICTURE", description = "A photo of the person instead.")
  private @Nullable Path like;

  @Mixin private RateOption rate = new RateOption();

  @Override
  void runOnAlbum() {
    Days days =
        new Days(
            (from == null ? Days.ALWAYS : Days.parse(from)).first(),
            (to == null ? Days.ALWAYS : Days.parse(to)).last());
    if (names.isEmpty() == (like == null)) {
      throw new IllegalArgumentException("Give either a NAME or --like PICTURE.");
    }
    for (String name : names) {
      if (FileKinds.isPicture(Path.of(name))) {
        throw new IllegalArgumentException("To search by a photo, give it as --like " + name);
      }
    }
    List<Sighting> found =
        view.within(
            like == null
                ? album.find(names, days, rate.query())
                : days.select(album.find(Image.read(like))));
    print(found);
    if (like == null) {
      noteDoubts(found);
    }
    if (!days.equals(Days.ALWAYS) && found.stream().anyMatch(face -> face.taken().isEmpty())) {
      console.note("Files with no known date are listed last. Run 'cluster' to read their dates.");
    }
  }

  private void noteDoubts(List<Sighting> found) {
    Map<Long, Optional<String>> grouped = new HashMap<>();
    album.faces().forEach(face -> grouped.put(face.id(), face.name()));
    for (Sighting face : found) {
      if (!face.name().equals(grouped.get(face.id()))) {
        console.note(
            "%s is less sure: face %s is not in the person's group. 'album name --face' or 'album reject --from' settles it."
                .formatted(view.file(face), face.id()));
      }
    }
  }

  private void print(List<Sighting> faces) {
    if (output.isText()) {
      faces.stream().map(view::file).distinct().forEach(console::print);
    } else {
      view.printLines(faces);
    }
    if (faces.isEmpty()) {
      console.note(
          "Found no photo of %s%s."
              .formatted(
                  names.size() > 1 ? "these people together" : "this person",
                  from == null && to == null ? "" : " on those days"));
    }
  }
}
