package dev.facespace.album;

/** The kinds of thing in an album's folders that an update does not read. */
public enum PassedOver {
  /** A camera's raw file with no picture of the same name beside it. Its faces are missing. */
  RAW,
  /** A raw file beside its JPEG, which stands for both. */
  RAW_OF_A_PHOTO,
  /** The few seconds of video beside a Live Photo, which stands for both. */
  LIVE_CLIP,
  /** A video, if videos are left out or facespace-media is not on the class path. */
  VIDEO,
  /** Any other file but an XMP sidecar. */
  OTHER_FILE,
  /** A hidden file or folder. */
  HIDDEN,
  /** A folder that is a bin, a snapshot or another program's cache. */
  BIN_OR_CACHE
}
