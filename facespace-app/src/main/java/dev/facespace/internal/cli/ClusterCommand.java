package dev.facespace.internal.cli;

import dev.facespace.album.Album;
import dev.facespace.album.Changes;
import dev.facespace.album.Export;
import dev.facespace.album.Group;
import dev.facespace.album.Indexes;
import dev.facespace.album.PassedOver;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FolderContents;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "cluster",
    description = "Sort the faces in folders of photos and videos by person.",
    footer = {
      "%nA second run reads only new and changed photos. 'album' names and corrects the groups.",
      "%nExamples:",
      "  facespace cluster Pictures/ --sheets sheets/",
      "  facespace cluster Pictures/ --gallery people.faces --links by-person/"
    })
final class ClusterCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FOLDER", description = "The album's folders.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--gallery",
      paramLabel = "GALLERY",
      description =
          "Name groups after its people, and keep the index in it. Default: a gallery for this"
              + " album in your data folder.")
  private @Nullable Path galleryFile;

  @Option(
      names = "--sheets",
      paramLabel = "FOLDER",
      description = "Write a contact sheet for each group here.")
  private @Nullable Path sheets;

  @Option(names = "--links", paramLabel = "FOLDER", description = "Link each person's photos here.")
  private @Nullable Path links;

  @Option(names = "--copies", paramLabel = "FOLDER", description = "Copy them here instead.")
  private @Nullable Path copies;

  @Option(names = "--all", description = "Also list and write the groups of doubtful faces.")
  private boolean all;

  @Option(names = "--no-videos", description = "Read no new video.")
  private boolean noVideos;

  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run() {
    AlbumView view = new AlbumView(folders, output);
    if (links != null && copies != null) {
      throw new IllegalArgumentException("Give either --links or --copies, not both.");
    }
    List<Export> exports =
        Stream.of(
                export(sheets, Export.Form.SHEETS),
                export(links, Export.Form.LINKS),
                export(copies, Export.Form.COPIES))
            .flatMap(Optional::stream)
            .toList();
    Path file = galleryFile != null ? galleryFile : Indexes.standard().choose(folders);
    try (Gallery gallery = open(file)) {
      Album album = options.minFace().map(Album.in(gallery)::withMinFace).orElse(Album.in(gallery));
      if (galleryFile == null) {
        console.note("The index is kept in " + file + ".");
      }
      Changes changes = (noVideos ? album.withoutVideos() : album).update(folders, console);
      List<Sighting> faces = view.within(album.faces());
      boolean showsJunk = all || (!output.isText() && exports.isEmpty());
      List<Sighting> shown = showsJunk ? faces : view.withoutJunk(faces);
      view.print(output.isText() ? shown : faces);
      exports.forEach(export -> export.write(shown, console));
      console.note(summary(changes, faces) + passedOver(changes));
      nothingDone =
          changes.failed() > 0 && changes.read() + changes.unchanged() + changes.moved() == 0;
    }
  }

  private Optional<Export> export(@Nullable Path folder, Export.Form form) {
    return Optional.ofNullable(folder).map(path -> Export.to(path, form, folders));
  }

  /** A gallery keeps its recipe. A new one is made only once there is something to index. */
  private Gallery open(Path file) {
    Optional<Recipe> stored = Inputs.storedRecipe(file, console);
    stored.ifPresent(recipe -> recipe.requireNetwork(file.toString()));
    if (stored.isEmpty()
        && folders.stream().map(FolderContents::of).toList().stream()
            .allMatch(ClusterCommand::isEmpty)) {
      Inputs.pictures(folders, console);
    }
    return Gallery.open(file, Album.checked(options.recipe(stored)));
  }

  private static String summary(Changes changes, List<Sighting> faces) {
    return "%s: %s, and %s alone. Photos: %s read, %s unchanged, %s moved, %s gone, %s unreadable."
        .formatted(
            Words.faces(Group.distinct(faces).size()),
            Words.count(Group.of(faces).size(), "group", "groups"),
            Group.distinct(faces).stream().filter(face -> face.group().isEmpty()).count(),
            changes.read(),
            changes.unchanged(),
            changes.moved(),
            changes.removed(),
            changes.failed());
  }

  private static boolean isEmpty(FolderContents folder) {
    return folder.pictures().isEmpty() && folder.others().stream().noneMatch(FileKinds::isVideo);
  }

  private static String passedOver(Changes changes) {
    StringJoiner kinds = new StringJoiner(", ", " Passed over: ", ".").setEmptyValue("");
    new TreeMap<>(changes.passedOver()).forEach((kind, count) -> kinds.add(words(kind, count)));
    return kinds.toString();
  }

  private static String words(PassedOver kind, int count) {
    return switch (kind) {
      case RAW -> Words.count(count, "raw file", "raw files") + " without a JPEG";
      case RAW_OF_A_PHOTO -> Words.count(count, "raw file", "raw files") + " beside a JPEG";
      case LIVE_CLIP -> Words.count(count, "Live Photo clip", "Live Photo clips");
      case VIDEO -> Words.count(count, "video", "videos");
      case OTHER_FILE -> Words.count(count, "other file", "other files");
      case HIDDEN -> Words.count(count, "hidden file or folder", "hidden files or folders");
      case BIN_OR_CACHE -> Words.count(count, "bin or cache", "bins or caches");
    };
  }
}
