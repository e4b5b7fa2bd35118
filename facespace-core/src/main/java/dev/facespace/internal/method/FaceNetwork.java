package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.detect.Landmarks;
import dev.facespace.feature.Embedding;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.network.PixelScaling;
import dev.facespace.network.PublishedNetwork;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that the {@code auto} recipe needs to know of its embedding.
 *
 * @param embedding made on first use, because that loads a user's network
 * @param framing from a face in its picture to the crop, which has this {@code size}
 * @param impostors the name of its built-in model of impostors, if it has one
 */
record FaceNetwork(
    Supplier<Embedding> embedding,
    Size size,
    Function<Face, Affine> framing,
    Optional<String> impostors) {
  /** The network that the settings name; dlib's ResNet if they name none. */
  static FaceNetwork of(Settings settings) {
    if (settings.ownNetwork().isPresent()) {
      Supplier<Embedding> own =
          () ->
              Embedding.onnx(
                  settings.ownNetwork().orElseThrow(),
                  "The stored embedding",
                  settings
                      .text(Option.EMBEDDING_PIXELS)
                      .map(PixelScaling::parse)
                      .orElse(PixelScaling.SIGNED));
      return settings.has(Option.DLIB_FRAMING)
          ? framedAsDlib(own, Optional.empty())
          : framedByFivePoints(own);
    }
    return settings.is(Option.EMBEDDING, PublishedNetwork.SFACE)
        ? framedByFivePoints(Embedding::sFace)
        : framedAsDlib(Embedding::resNet, Optional.of("resnet"));
  }

  private static FaceNetwork framedAsDlib(
      Supplier<Embedding> embedding, Optional<String> impostors) {
    return new FaceNetwork(
        embedding, Framing.EMBEDDING.size(), Framing.EMBEDDING::transform, impostors);
  }

  private static FaceNetwork framedByFivePoints(Supplier<Embedding> embedding) {
    return new FaceNetwork(
        () -> embedding.get().mirrored(), FivePoints.SIZE, FivePoints::transform, Optional.empty());
  }

  Image crop(Image picture, Face face) {
    return picture.warp(framing.apply(face), size);
  }

  /** The network's view of a picture that is already a crop. */
  Image alignedAnew(Image crop) {
    return crop(crop, Landmarks.inCrop(crop));
  }

  /** From this network's crop to another framing of a typical face. */
  Affine toFraming(Framing other) {
    Face typical = new Face(Box.of(other.size()), 1, other.landmarks());
    return framing.apply(typical).inverse();
  }
}
