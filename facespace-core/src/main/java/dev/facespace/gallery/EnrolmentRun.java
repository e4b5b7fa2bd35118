package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Staging;
import dev.facespace.internal.store.Staging.Staged;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.StoredSpecimen;
import dev.facespace.recipe.Intake;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One enrolment: it describes the faces first, and then takes them in as one action. */
final class EnrolmentRun {
  private final Store store;
  private final Intake.Listener listener;
  private final TaggedPhotos tagged = new TaggedPhotos();

  private Optional<String> key = Optional.empty();

  EnrolmentRun(Store store, Intake.Listener listener) {
    this.store = store;
    this.listener = listener;
  }

  /**
   * Gives the caller's key to the one person whose faces these are. No face is then taken from
   * somebody else, who would vanish with their last one.
   */
  EnrolmentRun withKey(String own) {
    key = Optional.of(own);
    return this;
  }

  Enrolled of(List<NewFace> faces) {
    return run(staging -> faces.forEach(face -> staging.add(staged(face))));
  }

  static Staged staged(NewFace face) {
    var source = new Enrolments.Provenance(face.source(), Optional.empty(), face.view());
    return new Staged(Names.clean(face.name()), StoredSpecimen.of(face.specimen()), source);
  }

  Enrolled of(List<Labelled> photos, boolean byTags, List<Path> strangers, Intake intake) {
    var nowhere = new Enrolments.Provenance("", Optional.empty(), "");
    return run(
        staging -> {
          List<Labelled> rest =
              byTags ? tagged.take(photos, intake, listener, staging::add) : photos;
          intake.read(rest, listener, (photo, face) -> staging.add(Enrolling.staged(photo, face)));
          intake
              .strangers(strangers, listener)
              .forEach(face -> staging.add(new Staged("", StoredSpecimen.of(face), nowhere)));
        });
  }

  private Enrolled run(Consumer<Staging> gather) {

    List<Intake.Note> notes = new ArrayList<>();
    Enrolled enrolled =
        store.enrol(
            Optional.empty(),
            gather,
            tables -> {
              Enrolling enrolling = new Enrolling(tables, notes::add, tagged.tags(), true);
              Enrolled done = enrolling.run();
              if (key.isEmpty() || done.faces().isEmpty()) {
                return done;
              }
              if (done.moved() > 0) {
                throw new FacespaceException(
                    "%s in %s, so nothing was added. Give another photo, or move that face first."
                        .formatted(enrolling.moved().get(0), store.file()));
              }
              new PeopleEdits(tables, store.file())
                  .confirmKey(done.faces().get(0).person(), key.get());
              return enrolling.result();
            });
    notes.forEach(listener::note);
    return enrolled;
  }
}
