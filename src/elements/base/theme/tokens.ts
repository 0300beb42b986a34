import { css } from 'lit';

/**
 * Reads each public `--agent-*` token, with its default, into the private name that styles use.
 * The quieter colours are mixed from text, background and accent, so those three make a coherent theme.
 * Status and code colours take their lightness from the text colour and not from the scheme, to suit any background.
 */
export const tokens = css`
  :host {
    --_background: var(--agent-background, light-dark(#fff, #17181c));
    --_text: var(--agent-text, light-dark(#1c1e24, #e8e9ed));
    --_accent: var(--agent-accent, light-dark(#4553d3, #97a2ff));
    /* Black or white, whichever contrasts more. They tie at this lightness. */
    --_on-accent: var(--agent-on-accent, lch(from var(--_accent) clamp(0, (49.44 - l) * 10000, 100) 0 0 / 1));
    /* The start of an oklch() colour, to be followed by a chroma and a hue. */
    --_legible: from var(--_text) clamp(0.48, (l - 0.6) * 1000, 0.79);
    --_accent-text: var(--agent-accent-text, var(--_accent));
    --_muted: var(--agent-muted, color-mix(in srgb, var(--_text) 70%, var(--_background)));
    --_surface: var(--agent-surface, color-mix(in srgb, var(--_text) 4%, var(--_background)));
    --_hover: var(--agent-hover, color-mix(in srgb, var(--_text) 7%, transparent));
    --_border: var(--agent-border, color-mix(in srgb, var(--_text) 13%, var(--_background)));
    --_field-border: var(--agent-field-border, color-mix(in srgb, var(--_text) 50%, var(--_background)));
    --_tint: var(--agent-tint, color-mix(in srgb, var(--_accent) 11%, var(--_background)));
    --_link: var(--agent-link, var(--_accent-text));
    --_danger: var(--agent-danger, oklch(var(--_legible) 0.17 27));
    --_warning: var(--agent-warning, oklch(var(--_legible) 0.11 72));
    --_success: var(--agent-success, oklch(var(--_legible) 0.12 152));
    --_backdrop: var(--agent-backdrop, light-dark(#14161c66, #000a));
    --_shadow: var(--agent-shadow, 0 8px 32px light-dark(#14161c24, #0009));
    --_radius: var(--agent-radius, 8px);
    --_space: var(--agent-space, 4px);
    --_font: var(--agent-font, system-ui, sans-serif);
    --_mono: var(--agent-font-mono, ui-monospace, 'SF Mono', Menlo, Consolas, monospace);
    --_size: var(--agent-font-size, 14px);
    --_small: calc(var(--_size) * 0.875);
    --_measure: var(--agent-content-width, 760px);

    --_2: calc(var(--_space) * 2);
    --_3: calc(var(--_space) * 3);
    --_4: calc(var(--_space) * 4);
    --_6: calc(var(--_space) * 6);
    --_8: calc(var(--_space) * 8);
  }
`;
