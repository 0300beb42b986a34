/** What pi 1.x knows of a provider's limits, as `inputLimits` on a model. */
interface InputLimits {
  maxRequestBytes?: number;
  images?: {
    maxPerMessage?: number;
    maxPerRequest?: number;
    resize?: { maxWidth?: number; maxHeight?: number; maxBytes?: number };
  };
}

interface LimitedModel {
  id: string;
  provider: string;
  inputLimits?: InputLimits;
}

/** The most that the images of one request may come to. */
export interface ImageLimits {
  maxImages: number;
  /** The length of their base64 text, together. */
  maxBytes: number;
}

/** The most that one image may measure. */
export interface ImageSize {
  maxWidth: number;
  maxHeight: number;
  /** The length of its base64 text. */
  maxBytes: number;
}

const MB = 1_000_000;
/** The rest of a request is left for its text. */
const IMAGE_SHARE = 0.75;

/** What providers document. A gateway, such as OpenRouter, passes on the limits of the model's maker. */
const DOCUMENTED = [
  { provider: /bedrock/, images: 20, requestBytes: 20 * MB },
  { provider: /groq/, images: 5, requestBytes: 4 * MB },
  { provider: /azure/, images: 50, requestBytes: 50 * MB },
  { provider: /mistral/, maker: /[mp]i[sx]tral/i, images: 8, requestBytes: 20 * MB },
  { provider: /^anthropic$/, maker: /claude/i, images: 100, requestBytes: 32 * MB },
  { provider: /^google/, maker: /gemini/i, images: 3000, requestBytes: 20 * MB },
  { provider: /^openai/, images: 500, requestBytes: 50 * MB },
];
const UNDOCUMENTED = { images: 20, requestBytes: 20 * MB };

/**
 * Every provider takes an image of this size, however many come with it, so a chat can change models.
 * Anthropic's 8,000 pixels shrink to 2,000 from the 21st image on. Twenty such images fit a request of 20 MB.
 */
const FITS_EVERYWHERE: ImageSize = { maxWidth: 2000, maxHeight: 2000, maxBytes: 750_000 };

/** How many images, and how many bytes of them, one request to this model may hold. */
export function imageLimitsOf({ id, provider, inputLimits }: LimitedModel): ImageLimits {
  const documented =
    DOCUMENTED.find((entry) => entry.provider.test(provider)) ??
    DOCUMENTED.find((entry) => entry.maker?.test(id)) ??
    UNDOCUMENTED;
  // pi joins neighbouring messages for some providers, so a message's limit is held for the whole request.
  const { maxPerRequest = Infinity, maxPerMessage = Infinity } = inputLimits?.images ?? {};
  const declaredImages = Math.min(maxPerRequest, maxPerMessage);
  return {
    maxImages: Number.isFinite(declaredImages) ? declaredImages : documented.images,
    maxBytes: Math.floor((inputLimits?.maxRequestBytes ?? documented.requestBytes) * IMAGE_SHARE),
  };
}

/** What an image is scaled down to as it is attached. */
export function imageSizeFor(model?: LimitedModel): ImageSize {
  const resize = model?.inputLimits?.images?.resize;
  const smaller = (key: keyof ImageSize) => Math.min(FITS_EVERYWHERE[key], resize?.[key] ?? Infinity);
  return {
    maxWidth: smaller('maxWidth'),
    maxHeight: smaller('maxHeight'),
    maxBytes: Math.min(smaller('maxBytes'), model ? imageLimitsOf(model).maxBytes : Infinity),
  };
}
