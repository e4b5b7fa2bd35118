package dev.facespace.internal.web;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Does at the start what would otherwise slow the first requests: lists the album, loads the
 * networks, fits the model and identifies a drawn face.
 */
final class WarmUp {
  /** Enough for the compiler to have seen the hot loops. */
  private static final int ROUNDS = 12;

  /** The compiler serves the whole process, so a later server in it needs one round. */
  private static final AtomicBoolean IS_COMPILED = new AtomicBoolean();

  private WarmUp() {}

  static void run(ServedGallery served, NetworkSetup networks, BooleanSupplier stopped) {
    var unused = served.directory();
    networks.await();
    if (stopped.getAsBoolean() || !networks.describeMissing().isEmpty()) {
      return;
    }
    Optional<Model> model = served.model();
    Recipe recipe = served.gallery().recipe();
    byte[] file = Call.jpeg(SyntheticHeads.of(1).withSize(new Size(250, 250)).picture(0, 0));
    int rounds = IS_COMPILED.getAndSet(true) ? 1 : ROUNDS;
    for (int round = 0; round < rounds && !stopped.getAsBoolean(); round++) {
      Image picture = Image.decode(file, "A drawing");
      Face face = recipe.find(picture).stream().findFirst().orElse(Face.whole(picture));
      List<Specimen> faces = List.of(recipe.specimen(picture, face));
      model.ifPresent(known -> known.identify(faces, Query.DEFAULT));
    }
  }
}
