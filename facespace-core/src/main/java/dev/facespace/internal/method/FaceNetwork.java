package dev.facespace.internal.method;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.feature.Embedding;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.network.PublishedNetwork;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that the {@code auto} recipe needs to know of its embedding.
 *
 * @param embedding made on first use, because that loads a user's network
 * @param framing from a face in its picture to the crop, which has this {@code size}
 * @param published where the weights come from, unless the recipe holds them
 * @param impostors the name of its built-in model of strangers, if it has one
 */
record FaceNetwork(
    Supplier<Embedding> embedding,
    Size size,
    Function<Face, Affine> framing,
    Optional<PublishedNetwork> published,
    Optional<String> impostors) {

  /** The network that the settings name; dlib's ResNet if they name none. */
  static FaceNetwork of(Settings settings) {
    Optional<byte[]> own = settings.network();
    if (own.isPresent()) {
      Supplier<Embedding> embedding =
          () -> Embedding.onnx(own.orElseThrow(), "The stored embedding", settings.pixelScaling());
      return settings.has(Option.DLIB_FRAMING)
          ? framedAsDlib(embedding, Optional.empty(), Optional.empty())
          : framedByFivePoints(embedding, Optional.empty());
    }
    return settings.is(Option.EMBEDDING, PublishedNetwork.SFACE)
        ? framedByFivePoints(Embedding::sFace, Optional.of(PublishedNetwork.SFACE))
        : framedAsDlib(
            Embedding::resNet, Optional.of(PublishedNetwork.RESNET), Optional.of("resnet"));
  }

  private static FaceNetwork framedAsDlib(
      Supplier<Embedding> embedding,
      Optional<PublishedNetwork> published,
      Optional<String> impostors) {
    return new FaceNetwork(
        embedding, Framing.EMBEDDING.size(), Framing.EMBEDDING::transform, published, impostors);
  }

  private static FaceNetwork framedByFivePoints(
      Supplier<Embedding> embedding, Optional<PublishedNetwork> published) {
    return new FaceNetwork(
        () -> embedding.get().mirrored(),
        FivePoints.SIZE,
        FivePoints::transform,
        published,
        Optional.empty());
  }

  Image crop(Image picture, Face face) {
    return picture.warp(framing.apply(face), size);
  }

  /** From this network's crop to another framing of a typical face. */
  Affine toFraming(Framing other) {
    Face typical = new Face(Box.of(other.size()), 1, other.landmarks());
    return framing.apply(typical).inverse();
  }
}
