import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MODELS } from '../../node_modules/@earendil-works/pi-ai/dist/models.generated.js';
import { imageLimitsOf, imageSizeFor } from '../../src/models/image-limits.js';

test('a model without inputLimits gets its provider’s limits, or its maker’s behind a gateway', () => {
  const images = (provider, id = 'model') => imageLimitsOf({ provider, id }).maxImages;
  assert.equal(images('anthropic'), 100);
  assert.equal(images('amazon-bedrock', 'anthropic.claude-sonnet'), 20);
  assert.equal(images('openrouter', 'mistralai/pixtral-large'), 8);
  assert.equal(images('http://localhost:11434/v1'), 20);
  assert.equal(imageLimitsOf({ provider: 'groq', id: 'llama' }).maxBytes, 3_000_000);
});

test('inputLimits come first', () => {
  const inputLimits = { maxRequestBytes: 400_000, images: { maxPerRequest: 4, resize: { maxWidth: 512 } } };
  const model = { provider: 'anthropic', id: 'claude', inputLimits };
  assert.deepEqual(imageLimitsOf(model), { maxImages: 4, maxBytes: 300_000 });
  assert.deepEqual(imageSizeFor(model), { maxWidth: 512, maxHeight: 2000, maxBytes: 300_000 });
});

test('an image attached under no model fits every model of pi 1.x', () => {
  for (const model of Object.values(MODELS).flatMap(Object.values)) {
    assert.deepEqual(imageSizeFor(model), imageSizeFor(), model.id);
    assert.ok(imageLimitsOf(model).maxImages <= (model.inputLimits?.images?.maxPerRequest ?? Infinity), model.id);
  }
});
