package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.album.Album;
import dev.facespace.album.Group;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "album",
    description = "Show, name and correct the groups that 'cluster' has found.",
    subcommands = {
      AlbumCommand.Show.class,
      AlbumCommand.Name.class,
      AlbumCommand.Merge.class,
      AlbumCommand.Split.class,
      AlbumCommand.Reject.class,
      AlbumCommand.Move.class,
      AlbumCommand.Ignore.class,
      SuggestCommand.class,
      SuggestCommand.Answer.class,
      TagCommand.class,
      AlbumCommand.Drop.class
    },
    footer = {
      "%nExamples:",
      "  facespace album show Pictures/",
      "  facespace album name Pictures/ 3 Ada",
      "  facespace album reject Pictures/ 412"
    })
final class AlbumCommand {
  /** A command on an album that has been indexed. */
  @SuppressWarnings("NullAway.Init") // The fields are set before it runs.
  abstract static class OnAlbum extends Subcommand {
    @Parameters(
        index = "0",
        paramLabel = "ALBUM",
        description = "A folder that 'cluster' has read, or the gallery that it used.")
    Path where = Path.of("");

    Gallery gallery;
    Album album;
    AlbumView view;

    abstract void runOnAlbum();

    @Override
    final void run() {
      Path file = AlbumView.galleryOf(where);
      try (Gallery opened = Gallery.openExisting(file)) {
        gallery = opened;
        album = Album.in(gallery);
        view = new AlbumView(Files.isDirectory(where) ? List.of(where) : List.of(), output);
        if (album.folders().isEmpty() && album.faces().isEmpty()) {
          throw new FacespaceException(
              "%s indexes no album. Run 'cluster FOLDER --gallery %s' first."
                  .formatted(file, file));
        }
        runOnAlbum();
      }
    }

    /** Reports a change, and the group in which it has left a face. */
    final void done(Sighting face, String words) {
      Json result = Json.object().put("group", face.group()).put("name", face.name());
      output.print("group name message", result.put("message", words), words);
    }
  }

  /** A correction of some faces. */
  abstract static class OnFaces extends OnAlbum {
    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "FACE",
        description = "Their numbers, as 'show' and the contact sheets give them.")
    List<Long> faces = new ArrayList<>();
  }

  @Command(
      name = "show",
      description = "List the groups, or one group's faces with their numbers.",
      footer = {
        "%nExamples:",
        "  facespace album show Pictures/",
        "  facespace album show Pictures/ 3"
      })
  static final class Show extends OnAlbum {
    @Parameters(index = "1", arity = "0..1", paramLabel = "GROUP", description = "Its number.")
    private @Nullable Integer group;

    @Option(names = "--alone", description = "List the faces that are in no group.")
    private boolean alone;

    @Option(names = "--ignored", description = "List the faces that are ignored.")
    private boolean ignored;

    @Option(names = "--all", description = "Also list the groups of doubtful faces.")
    private boolean all;

    @Override
    void runOnAlbum() {
      if (alone ? ignored || group != null : ignored && group != null) {
        throw new IllegalArgumentException("Give only one of a GROUP, --alone and --ignored.");
      }
      if (alone || ignored || group != null) {
        List<Sighting> faces =
            group != null ? album.group(group).faces() : alone ? album.alone() : album.ignored();
        view.print(view.within(faces));
        return;
      }
      Output.Lines lines = output.open("group name faces");
      List<Sighting> faces = view.within(album.faces());
      for (Group one : Group.of(all || !output.isText() ? faces : view.withoutJunk(faces))) {
        Json line = Json.object().put("group", one.number()).put("name", one.name());
        lines.add(line.put("faces", one.size()).put("junk", one.isJunk()), AlbumView.title(one));
      }
    }
  }

  @Command(
      name = "name",
      description = "Name a group, and enrol its best faces.",
      footer = {
        "%nExamples:",
        "  facespace album name Pictures/ 3 Ada",
        "  facespace album name Pictures/ --face 412 Grace"
      })
  static final class Name extends OnAlbum {
    @Parameters(index = "1", paramLabel = "GROUP", description = "Its number.")
    private int number;

    @Parameters(index = "2", paramLabel = "NAME", description = "Who it is.")
    private String name = "";

    @Option(names = "--face", description = "The number is that of a single face.")
    private boolean single;

    @Override
    void runOnAlbum() {
      long face = single ? number : album.group(number).faces().get(0).id();
      Optional<String> before = album.face(face).name();
      boolean isNew = !album.knows(name);
      Enrolled enrolled = single ? album.nameFaces(List.of(face), name) : album.name(number, name);
      Sighting now = album.face(face);
      String what = now.group().isPresent() ? "Group " + now.group().orElseThrow() : "Face " + face;
      done(
          now,
          "%s is %s. Enrolled %s."
              .formatted(what, now.name().orElse(name), Words.faces(enrolled.added())));
      if (!single && isNew && before.isPresent()) {
        console.note(
            "%s is now called %s throughout the gallery. If the group shows somebody else, 'undo' this and use 'album reject'."
                .formatted(before.get(), name));
      }
    }
  }

  @Command(
      name = "merge",
      description = "Join groups that show one person.",
      footer = {"%nExample:", "  facespace album merge Pictures/ 3 17"})
  static final class Merge extends OnAlbum {
    @Parameters(
        index = "1..*",
        arity = "2..*",
        paramLabel = "GROUP",
        description = "Their numbers. The first one stays.")
    private List<Integer> groups = new ArrayList<>();

    @Override
    void runOnAlbum() {
      album.merge(groups);
      Group merged = album.group(groups.get(0));
      done(merged.faces().get(0), "Merged into " + AlbumView.title(merged));
    }
  }

  @Command(
      name = "split",
      description = "Move faces that show another person into a group of their own.",
      footer = {"%nExample:", "  facespace album split Pictures/ 412 418 430"})
  static final class Split extends OnFaces {
    @Override
    void runOnAlbum() {
      Group made = album.group(album.split(faces));
      done(made.faces().get(0), "Split off " + AlbumView.title(made));
    }
  }

  @Command(
      name = "reject",
      description = "\"Not this person\": take faces out of their groups for good.",
      footer = {"%nExample:", "  facespace album reject Pictures/ 412"})
  static final class Reject extends OnFaces {
    @Option(
        names = "--from",
        paramLabel = "NAME",
        description = "The person that they are not. Needed for faces outside that person's group.")
    private @Nullable String name;

    @Override
    void runOnAlbum() {
      if (name == null) {
        album.reject(faces);
      } else {
        album.reject(faces, name);
      }
      done(album.face(faces.get(0)), "Took out " + Words.faces(faces) + ".");
    }
  }

  @Command(
      name = "move",
      description = "Put faces into a group.",
      footer = {"%nExample:", "  facespace album move Pictures/ 412 418 --to 3"})
  static final class Move extends OnFaces {
    @Option(names = "--to", required = true, paramLabel = "GROUP", description = "Its number.")
    private int group;

    @Override
    void runOnAlbum() {
      album.move(faces, group);
      done(album.face(faces.get(0)), "Moved into " + AlbumView.title(album.group(group)));
    }
  }

  @Command(
      name = "ignore",
      description = "Put faces out of sight, until they are named or moved.",
      footer = {
        "%nExamples:",
        "  facespace album ignore Pictures/ 412 418",
        "  facespace album ignore Pictures/ --group 17 23"
      })
  static final class Ignore extends OnFaces {
    @Option(names = "--group", description = "The numbers are those of groups.")
    private boolean groups;

    @Override
    void runOnAlbum() {
      List<Long> chosen = groups ? faces.stream().flatMap(this::facesOf).toList() : faces;
      album.ignore(chosen);
      done(album.face(chosen.get(0)), "Ignoring " + Words.faces(chosen) + ".");
    }

    private Stream<Long> facesOf(long group) {
      return album.group((int) Math.min(group, Integer.MAX_VALUE)).faces().stream()
          .map(Sighting::id);
    }
  }

  @Command(
      name = "drop",
      description = "Take a folder's faces and corrections out of the index. Enrolled people stay.",
      footer = {"%nExample:", "  facespace album drop people.faces Holiday/"})
  static final class Drop extends OnAlbum {
    @Parameters(index = "1", paramLabel = "FOLDER", description = "As it was given to 'cluster'.")
    private Path folder = Path.of("");

    @Override
    void runOnAlbum() {
      album.drop(folder);
      String words = "Dropped " + folder + ".";
      output.print("message", Json.object().put("message", words), words);
    }
  }
}
