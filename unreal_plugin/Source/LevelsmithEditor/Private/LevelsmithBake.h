#pragma once

class ALevelsmithLevel;

/** Replaces a level actor with plain actors, in one transaction. If anything fails, the level stays as it is. */
void LevelsmithBake(ALevelsmithLevel& Level);
