package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.photo.Cutout;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.internal.store.Enrolments.StoredPixels;
import dev.facespace.internal.store.RereadPhoto;
import dev.facespace.internal.store.Staging;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.StoredSpecimen;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;

/** Draws all of a gallery's features and signatures again under another recipe. */
final class Conversion {
  /** A source photo still shows a crop's face if so few strangers would match it as well. */
  private static final double SAME_FACE = 1e-4;

  /** A face under the new recipe, and a cutout to store if its old one will not do. */
  private record Drawn(long face, Specimen specimen, Optional<Cutout> cutout) {}

  private final Store store;
  private final Recipe recipe;
  private final Intake.Listener listener;
  private int unread;

  Conversion(Store store, Recipe recipe, Intake.Listener listener) {
    this.store = store;
    this.recipe = recipe;
    this.listener = listener;
  }

  /** A gallery that cannot be converted, such as a read-only one, goes on serving as it is. */
  static void moveUp(Store store, Recipe better, Intake.Listener listener) {
    String message;
    try {
      new Conversion(store, better, listener).run();
      message =
          store.file() + " was made without dlib's ResNet, and has now been converted to use it.";
    } catch (FacespaceException e) {
      message = e.getMessage() + " It stays on the less accurate built-in methods.";
    }
    listener.note(Intake.Note.notice(store.file(), message));
  }

  void run() {
    refuseLosses();

    store.convert(recipe, this::drawSignatures, this::drawFeatures);
    if (unread > 0) {
      String message =
          "%s of the photos in %s could not be read. The album's next update takes them up again.";
      listener.note(
          Intake.Note.notice(store.file(), message.formatted(unread, store.file()))
              .with(Hint.UPDATE_ALBUM));
    }
  }

  private void refuseLosses() {
    // The default recipe would otherwise make do without its network.
    (recipe.isWithoutNetwork() ? Recipe.auto().withEmbedding(PublishedNetwork.RESNET) : recipe)
        .requireNetwork("Converting " + store.file());
    if (store.read(tables -> tables.models().isFixed())) {
      throw new FacespaceException(
          "%s keeps a fixed model. Train one with '%s', and enrol into a new gallery."
              .formatted(store.file(), recipe.inWords()));
    }
    if (store.read(
        tables ->
            !tables.files().folders().isEmpty()
                && (!recipe.namesPeople()
                    || recipe.findsFaces() != tables.recipe().findsFaces()))) {
      throw new FacespaceException(
          "%s indexes an album, whose faces '%s' would not find again. Choose another recipe, or drop the album first."
              .formatted(store.file(), recipe.inWords()));
    }
  }

  private void drawSignatures(Staging staging) {
    unread =
        RereadPhoto.each(
            store.read(tables -> tables.files().all()),
            recipe,
            listener,
            photo -> photo.signatures().forEach(staging::addSignature));
  }

  /** Passes over the faces that are staged already. */
  private void drawFeatures(Staging staging) {
    List<Long> faces =
        store.read(tables -> tables.enrolments().described()).stream()
            .filter(face -> !staging.hasFeatures(face))
            .toList();
    AtomicLong done = new AtomicLong();
    Parallel.<Long, Optional<Drawn>>stream(
        faces,
        face -> store.read(tables -> tables.enrolments().pixels(face)).map(p -> draw(face, p)),
        drawn -> {
          drawn.ifPresent(
              d -> staging.addFeatures(d.face(), StoredSpecimen.of(d.specimen()), d.cutout()));
          listener.report("Converting faces", done.incrementAndGet(), faces.size());
        });
  }

  private Drawn draw(long face, StoredPixels pixels) {
    Optional<Cutout> cutout = pixels.cutout();
    Image picture =
        Image.decode(cutout.map(Cutout::jpeg).orElse(pixels.crop()), store.file().toString());
    Face whole = Face.whole(picture);
    Face known = cutout.map(Cutout::face).orElse(whole);
    if (!known.equals(whole)) {
      return new Drawn(face, recipe.specimen(picture, known), Optional.empty());
    }
    Specimen tight = inTightCrop(picture);
    return fromAlbum(face)
        .or(() -> fromSource(face, pixels.source(), tight))
        .orElse(
            new Drawn(face, tight, cutout.or(() -> Optional.of(new Cutout(whole, pixels.crop())))));
  }

  /** A finder misses a face that fills its picture, so it is given a black margin. */
  private Specimen inTightCrop(Image crop) {
    if (recipe.findsFaces()) {
      Image padded = crop.crop(Box.of(crop.size()).scaled(2));
      Optional<Face> found = MainFace.likeliest(recipe.find(padded), padded.size());
      if (found.isPresent()) {
        return recipe.specimen(padded, found.get());
      }
    }
    return recipe.specimen(crop, Face.whole(crop));
  }

  private Optional<Drawn> fromAlbum(long face) {
    return store.read(tables -> tables.files().showing(face)).stream()
        .flatMap(
            file ->
                file
                    .read()
                    .map(photo -> drawn(face, photo, file.specimens(recipe, photo).get(0)))
                    .stream())
        .findFirst();
  }

  private Optional<Drawn> fromSource(long face, String source, Specimen tight) {
    ToDoubleFunction<Specimen> chance =
        one ->
            recipe
                .likeness()
                .verify(one.appearance(), List.of(tight.appearance()), SAME_FACE)
                .strangerChance();
    try {
      Path file = Path.of(source);
      if (!Files.isRegularFile(file)) {
        return Optional.empty();
      }
      Image photo = Image.read(file);
      return recipe.specimens(photo).stream()
          .min(Comparator.comparingDouble(chance))
          .filter(best -> chance.applyAsDouble(best) <= SAME_FACE)
          .map(best -> drawn(face, photo, best));
    } catch (FacespaceException | InvalidPathException e) {
      return Optional.empty(); // The crop serves instead.
    }
  }

  private static Drawn drawn(long face, Image photo, Specimen specimen) {
    return new Drawn(face, specimen, Optional.of(Cutout.of(photo, specimen.face())));
  }
}
