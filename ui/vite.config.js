import { cpSync } from 'node:fs';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

/** pdf.js loads these on demand. Without its character maps, Chinese text vanishes silently. */
const pdfData = {
  name: 'pdf-data',
  apply: 'build',
  writeBundle({ dir }) {
    // QuickJS runs a PDF's own scripts, which Proviso never does.
    const filter = (file) => !/quickjs|nowasm/i.test(file);
    for (const folder of ['cmaps', 'standard_fonts', 'wasm']) {
      cpSync(`node_modules/pdfjs-dist/${folder}`, `${dir}/pdf/${folder}`, {
        recursive: true,
        filter,
      });
    }
  },
};

export default defineConfig({
  plugins: [svelte(), pdfData],
  build: {
    target: ['safari18', 'chrome125'],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
});
