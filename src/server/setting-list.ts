export { SETTINGS, type SettingName, type SettingTexts } from './settings';
