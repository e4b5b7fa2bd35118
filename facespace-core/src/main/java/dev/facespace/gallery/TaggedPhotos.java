package dev.facespace.gallery;

import dev.facespace.data.Labelled;
import dev.facespace.gallery.Enrolling.Filed;
import dev.facespace.image.Image;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Hint;
import dev.facespace.internal.metadata.PhotoTags;
import dev.facespace.internal.metadata.Sidecars;
import dev.facespace.internal.metadata.Tag;
import dev.facespace.internal.store.Staging.Staged;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Specimen;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes the faces that photos' tags name, for one enrolment. */
final class TaggedPhotos {
  private record Named(Staged face, List<Tag> tags) {}

  private record Read(boolean isTagged, List<Named> faces, List<String> notices) {}

  private final Map<Filed, List<Tag>> tags = new HashMap<>();

  /** All the tags of each face that was taken. */
  Map<Filed, List<Tag>> tags() {
    return tags;
  }

  /** Hands over the tagged faces, and gives the photos that have none. */
  List<Labelled> take(
      List<Labelled> photos, Intake intake, Intake.Listener listener, Consumer<Staged> sink) {
    List<Labelled> untagged = new ArrayList<>();
    List<Path> renamed = new ArrayList<>();
    Attempt.each(
        photos,
        photo -> read(photo, intake),
        (photo, read) -> {
          read.notices().forEach(text -> listener.note(Intake.Note.notice(photo.file(), text)));
          for (Named named : read.faces()) {
            tags.put(new Filed(named.face().name(), named.face().source()), named.tags());
            sink.accept(named.face());
          }
          if (!read.isTagged()) {
            untagged.add(photo);
          } else if (read.faces().stream()
              .noneMatch(one -> one.face().name().equals(photo.name()))) {
            renamed.add(photo.file());
          }
        },
        (photo, failure) -> listener.failed(photo.file(), failure),
        "Reading tags",
        listener);
    if (!renamed.isEmpty()) {
      String message = "The names in %s%s come from face tags, not from the path.";
      String more = renamed.size() == 1 ? "" : " and " + (renamed.size() - 1) + " more";
      listener.note(
          Intake.Note.notice(renamed.get(0), message.formatted(renamed.get(0), more))
              .with(Hint.IGNORE_TAGS));
    }
    return untagged;
  }

  private static Read read(Labelled photo, Intake intake) {
    Path file = photo.file();
    PhotoTags tags = new PhotoTags(file, Sidecars.of(file, Files::exists));
    List<Named> named = new ArrayList<>();
    List<String> notices = new ArrayList<>();
    boolean isTagged = false;
    if (tags.namesAnybody()) {
      Image picture = Image.read(file);
      List<Specimen> faces = intake.faces(picture).all();
      for (PhotoTags.Marked marked :
          tags.on(
              faces.stream().map(one -> one.face().box()).toList(), List.of(), picture.size())) {
        isTagged = true;
        String name = marked.tags().get(0).name();
        if (marked.face().isPresent()) {
          Specimen face = faces.get(marked.face().getAsInt());
          named.add(
              new Named(
                  Enrolling.staged(new Labelled(file, name, photo.columns()), face),
                  marked.tags()));
        } else {
          String message = "%s shows no face where %s is tagged. Enrol another photo of them.";
          notices.add(message.formatted(file, name));
        }
      }
    }
    notices.addAll(0, tags.faults());
    return new Read(isTagged, named, notices);
  }
}
