// The shapes of scene.py, as they are once decoded. A live value is a function of the frame.

/** @typedef {string | ((frame: number) => string)} Words */
/** @typedef {Record<string, any>} Json */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {(event: {kind: string} & Json) => void} Send */

/**
 * @typedef {object} Figure
 * @property {Json[]} data
 * @property {Json} layout
 * @property {Words} description
 * @property {string} name
 * @property {string} click
 * @property {string[]} classes
 */

/**
 * @typedef {object} PanelSpec
 * @property {string} key
 * @property {Words} title
 * @property {Figure[]} figures
 * @property {Words[][]} table
 * @property {Words[]} lines
 * @property {string} code
 * @property {boolean} folded
 */

/**
 * @typedef {object} Timeline
 * @property {string} label
 * @property {number[]} values
 * @property {number} opening
 * @property {number} frames_per_second
 * @property {boolean} slow_start
 * @property {number} step
 * @property {boolean} reported
 */

/** @typedef {{title: string, prose: string, question: string, answer: string, parts: string[]}} LessonSpec */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {Timeline} timeline
 * @property {PanelSpec[]} panels
 * @property {Words[]} headline
 * @property {PanelSpec[]} details
 * @property {{text: string, tone: string, remedy: string} | null} notice
 * @property {LessonSpec | null} lesson
 * @property {Record<string, number>} presets
 */

/**
 * What the host says about a scene, for this visitor.
 * @typedef {object} Envelope
 * @property {number} digest changes when the scene does
 * @property {{value: number, serial: number} | null} cue a frame to go to, once for each serial
 * @property {string} [plotly] the address of plotly.js
 * @property {string} [query] the link to the current settings
 * @property {boolean} [customised] the visitor has changed a setting
 * @property {string} [frame_key] the link's name for the frame
 * @property {boolean} [can_undo]
 */

export {};
