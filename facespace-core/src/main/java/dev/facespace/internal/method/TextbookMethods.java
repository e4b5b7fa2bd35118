package dev.facespace.internal.method;

import dev.facespace.detect.Framing;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.matcher.MeanPull;
import dev.facespace.subspace.Lda;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The recipes {@code eigenfaces} and {@code fisherfaces}, on untouched grey pixels. */
final class TextbookMethods {
  /** A ready-made crop keeps its size up to this many pixels, far more than any face set has. */
  private static final int MOST_PIXELS = 512 * 512;

  private TextbookMethods() {}

  static Method eigenfaces(Settings settings) {
    return of(
        settings, SingleSubspace.pca(settings), Option.VARIANCE, Option.DROP_FIRST, Option.WHITEN);
  }

  static Method fisherfaces(Settings settings) {
    return of(settings, SingleSubspace.lda(settings, Lda.regularized()), Option.SHRINKAGE);
  }

  private static Method of(Settings settings, SingleSubspace subspace, Option... own) {
    Set<Option> options =
        EnumSet.of(
            Option.COMPONENTS, Option.METRIC, Option.NEIGHBORS, Option.SIZE, Option.EXTRACTOR);
    options.addAll(List.of(own));
    return new Method(
        Method.Purpose.PEOPLE,
        options,
        cropping(settings),
        settings.ownExtractor().map(extractor -> () -> extractor),
        settings.nearestIn(subspace, MeanPull.NONE),
        Method.Signature.THUMBNAIL,
        Optional.of(subspace.reducer()));
  }

  private static Method.Cropping cropping(Settings settings) {
    Framing framing =
        settings
            .text(Option.SIZE)
            .map(Size::parse)
            .map(Framing.PORTRAIT::withSize)
            .orElse(Framing.PORTRAIT);
    if (settings.has(Option.EXTRACTOR)) {
      return Method.Cropping.by(framing); // The user's own extractor may want colour.
    }
    boolean ownSize = settings.has(Option.ALIGNED) && !settings.has(Option.SIZE);
    return new Method.Cropping(
        (picture, face) -> framing.crop(picture, face).toGrey(),
        picture -> (ownSize ? capped(picture) : picture.resize(framing.size())).toGrey(),
        ownSize ? "the pictures' usual size" : framing.size().toString());
  }

  private static Image capped(Image picture) {
    double excess = Math.sqrt((double) picture.size().area() / MOST_PIXELS);
    return excess <= 1
        ? picture
        : picture.resize(
            new Size(
                Math.max(1, (int) (picture.width() / excess)),
                Math.max(1, (int) (picture.height() / excess))));
  }
}
