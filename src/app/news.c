#include "app/news.h"

void news_tell(struct news *news)
{
    g_mutex_lock(&news->lock);
    news->number++;
    g_cond_broadcast(&news->changed);
    g_mutex_unlock(&news->lock);
}

int news_wait(struct news *news, int known)
{
    gint64 until_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    g_mutex_lock(&news->lock);
    while (news->number == known && g_cond_wait_until(&news->changed, &news->lock, until_us))
        continue;
    int number = news->number;
    g_mutex_unlock(&news->lock);
    return number;
}
