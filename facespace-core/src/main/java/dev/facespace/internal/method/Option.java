package dev.facespace.internal.method;

import dev.facespace.internal.Text;
import java.util.Locale;

/** What a recipe can be told. The key is both the stored name and the command line's. */
public enum Option {
  ALIGNED,
  COMPONENTS,
  VARIANCE,
  DROP_FIRST,
  WHITEN,
  SHRINKAGE,
  METRIC,
  NEIGHBORS,
  SIZE,
  PROBABILISTIC,
  EMBEDDING,
  EMBEDDING_PIXELS,
  DLIB_FRAMING,
  EXTRACTOR,
  /** Set by reading a file of format 1, which keeps the finder and the features that made it. */
  FORMAT_1,
  /** Set by importing a model of OpenCV's: the numbers that shape its features. */
  OPENCV;

  public String key() {
    return Text.key(this);
  }

  public static Option ofKey(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
  }
}
